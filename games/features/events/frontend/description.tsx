import { useMemo } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";

/** The server has found its links. Only its text and its web addresses reach the page. */
export function Description({ html }: { html: string }) {
  const pieces = useMemo(
    () => [...new DOMParser().parseFromString(html, "text/html").body.childNodes].map(toPiece),
    [html],
  );
  return pieces.length > 0 && (
    <section id="description" class="panel" aria-label={gettext("About the event")}>
      <p dir="auto">{pieces}</p>
    </section>
  );
}

/** A link opens in a new tab, since an entrant who leaves this page may miss their round. */
function toPiece(node: Node) {
  const href = node instanceof Element && node.getAttribute("href");
  return href && /^https?:\/\//i.test(href)
    ? <a href={href} target="_blank" rel="nofollow noopener ugc">{node.textContent}</a>
    : node.textContent;
}
