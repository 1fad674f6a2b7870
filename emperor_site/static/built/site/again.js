var e=document.querySelector("#again"),t=e.querySelector("button");setTimeout(()=>t?t.click():location.reload(),Number(e.dataset.seconds)*1e3);
