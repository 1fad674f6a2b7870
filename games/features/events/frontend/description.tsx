import { gettext } from "@/emperor_site/frontend/i18n.ts";

/** Its links open in a new tab, since an entrant who leaves this page may miss their round. */
export const Description = ({ parts }: { parts: Api.TextPart[] }) =>
  parts.length > 0 && (
    <section id="description" class="panel" aria-label={gettext("About the event")}>
      <p dir="auto">
        {parts.map(({ text, href }, index) =>
          href
            ? <a key={index} href={href} target="_blank" rel="nofollow noopener ugc">{text}</a>
            : text
        )}
      </p>
    </section>
  );
