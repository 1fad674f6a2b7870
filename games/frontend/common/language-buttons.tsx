import { find } from "@/emperor_site/frontend/dom.ts";

/** The header's switch of languages, for a sheet. During a race, a phone has no header. */
export function LanguageButtons() {
  const form = find<HTMLFormElement>(".site-header .languages form");
  return (
    <form
      class="language-buttons"
      method={form.method}
      action={form.action}
      dangerouslySetInnerHTML={{ __html: form.innerHTML }}
    />
  );
}
