/** Keeps the game page's layout still while a pointer is down on the cards, so that a new notice cannot shift them. */

/** @param {HTMLElement} grid The page's grid. @param {HTMLElement} board @param {AbortSignal} signal Unbinds it. */
export function holdStillWhilePressed(grid, board, signal) {
  /** @type {Set<number>} */
  const pressed = new Set();
  const letGo = () => {
    pressed.clear();
    grid.style.gridTemplateRows = grid.style.gridTemplateColumns = "";
  };
  /** @param {PointerEvent} event */
  function press({ pointerId }) {
    // The computed values are in pixels.
    const { gridTemplateRows, gridTemplateColumns } = getComputedStyle(grid);
    Object.assign(grid.style, { gridTemplateRows, gridTemplateColumns });
    pressed.add(pointerId);
  }
  /** @param {PointerEvent} event */
  function release({ pointerId }) {
    if (pressed.delete(pointerId) && !pressed.size) letGo();
  }
  const lying = matchMedia("(orientation: landscape)");
  board.addEventListener("pointerdown", press, { signal, capture: true });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  addEventListener("blur", letGo, { signal });
  lying.addEventListener("change", letGo, { signal });
  signal.addEventListener("abort", letGo);
}
