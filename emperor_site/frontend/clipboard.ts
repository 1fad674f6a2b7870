/**
 * Copies a field's text, and says whether that worked. Either way, the text is left selected.
 */
export async function copy(field: HTMLInputElement | HTMLTextAreaElement) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // There is no clipboard API over plain HTTP, which is how a home network is served.
    return document.execCommand("copy");
  }
}
