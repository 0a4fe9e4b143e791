const form = document.forms[0];
const outcome = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));

// A link has the code after its "#", which reaches no server's log.
form.code.value = location.hash.slice(1);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const response = await fetch("/api/v1/password/reset", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    const answer = await response.json();
    form.hidden = response.ok;
    outcome.textContent = response.ok ? `Done. Log in as ${answer.email}.` : `That did not work: ${answer.cause}.`;
  } catch {
    outcome.textContent = "The server does not answer. Try again.";
  }
});
