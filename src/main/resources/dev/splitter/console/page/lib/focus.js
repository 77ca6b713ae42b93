/** Moves the focus once the next render has put the element in place. */
export function focusSoon(find) {
  requestAnimationFrame(() => find()?.focus());
}
