/**
 * Clear a canvas, fit it to its box, and return a pen that works in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  // The hint keeps drawing on the CPU, since an emulated GPU is far slower at thousands of marks.
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `10px ${getComputedStyle(canvas).fontFamily}`;
  return { pen, width, height };
}

/**
 * The least of 1, 2, 5, 10, 20… (or tenths of them) that is at least `value`.
 * @param {number} value
 */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}
