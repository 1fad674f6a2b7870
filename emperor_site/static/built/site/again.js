var t=document.querySelector("#again"),e=t.querySelector("button");setTimeout(()=>e?e.click():location.reload(),Number(t.dataset.seconds)*1e3);
