/** The page of a busy server: it asks again for what was refused. */

const form = (document.querySelector("#again")) as HTMLFormElement;
const button = form.querySelector("button");

setTimeout(() => button ? button.click() : location.reload(), Number(form.dataset.seconds) * 1000);
