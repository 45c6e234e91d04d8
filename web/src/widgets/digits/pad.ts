export type Stroke = [x: number, y: number][];

const SVG = "http://www.w3.org/2000/svg";

/** Collects pen strokes on an SVG whose view box is 100 by 100. */
export class Pad {
  strokes: Stroke[] = [];
  private pen?: { id: number; stroke: Stroke; line: SVGPolylineElement };

  constructor(
    private readonly svg: SVGSVGElement,
    onLift: () => void,
  ) {
    svg.addEventListener("pointerdown", (event) => {
      if (this.pen || event.button !== 0) return;
      event.preventDefault();
      svg.setPointerCapture(event.pointerId);
      const line = svg.appendChild(document.createElementNS(SVG, "polyline"));
      this.pen = { id: event.pointerId, stroke: [], line };
      // Twice, because a line of one point is not painted.
      this.extend(event);
      this.extend(event);
    });
    svg.addEventListener("pointermove", (event) => this.extend(event));
    svg.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId !== this.pen?.id) return;
      this.strokes.push(this.pen.stroke);
      this.pen = undefined;
      onLift();
    });
  }

  clear(): void {
    this.strokes = [];
    this.pen = undefined;
    this.svg.replaceChildren();
  }

  private extend(event: PointerEvent): void {
    if (event.pointerId !== this.pen?.id) return;
    const box = this.svg.getBoundingClientRect();
    this.pen.stroke.push([
      (100 * (event.clientX - box.left)) / box.width,
      (100 * (event.clientY - box.top)) / box.height,
    ]);
    this.pen.line.setAttribute("points", this.pen.stroke.join(" "));
  }
}
