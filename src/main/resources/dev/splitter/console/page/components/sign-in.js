import { html, useState } from "../lib/preact.js";
import { hasToken, rememberToken } from "../lib/api.js";
import { Field } from "./inputs.js";

export function SignIn({ onToken, error }) {
  const [token, setToken] = useState("");
  function submit(event) {
    event.preventDefault();
    rememberToken(token.trim());
    onToken();
  }
  return html`
    <form class="card stack sign-in" onSubmit=${submit}>
      <h1>Enter the access token</h1>
      <p class="muted">Whoever started this console chose it. It is kept until you close this tab.</p>
      <${Field} label="Token" type="password" autofocus value=${token} onValue=${setToken}
        marks=${hasToken() ? [{ blocking: true, message: error.message }] : []} />
      <button class="primary">Open the console</button>
    </form>
  `;
}
