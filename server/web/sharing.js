// A link to pass to another device: as a QR code, as text to copy, and through the browser's own sharing.

import { tell } from "./banners.js";
import { button, make } from "./dom.js";
import { qrCode } from "./shapes.js";

/**
 * @param {SharedLink} shared
 * @param {string} label names the link
 * @param {string} advice says what to do with it
 */
export function sharedLink({ link, qr }, label, advice) {
  const field = make("input", { value: link, readOnly: true, "aria-label": label, onfocus: () => field.select() });
  const copy = () => {
    field.select();
    // The newer clipboard API is missing on plain http.
    tell(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  };
  // Sharing fails when the user thinks better of it, which needs no message.
  const share = () => navigator.share({ url: link }).catch(() => {});
  const buttons =
    "share" in navigator
      ? [button("Copy", copy), button("Share", share, "primary o")]
      : [button("Copy", copy, "primary o")];
  const ways = make("div", { className: "line" }, field, ...buttons);
  return [qr ? qrCode(qr) : "", make("p", {}, advice), ways];
}

/**
 * A sign-in code as words to type, and as a link.
 * @param {SignIn} signIn
 */
export function signInCode(signIn) {
  const advice = "Type it or scan it on the other device. Whoever has it can play as this player.";
  return [make("code", {}, signIn.code), ...sharedLink(signIn, "Sign-in link", advice)];
}
