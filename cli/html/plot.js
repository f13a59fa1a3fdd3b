// A canvas with axes. Coordinates are CSS pixels.

const MARGIN = {
    left : 58,
    right : 6,
    top : 8,
    bottom : 22
};
const LABEL_GAP = 10, LABEL_HEIGHT = 13;

/** @param {string} name A colour of the style sheet. */
function themeColour(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** @param {HTMLCanvasElement} canvas */
function plotWidth(canvas) {
    return Math.max(canvas.clientWidth - MARGIN.left - MARGIN.right, 1);
}

class Plot {
    /** @param {HTMLCanvasElement} canvas It is cleared, and fitted to its size on the screen. */
    constructor(canvas) {
        this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
        this.width = plotWidth(canvas);
        this.height = canvas.clientHeight - MARGIN.top - MARGIN.bottom;
        this.floor = MARGIN.top + this.height;
        canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
        canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
        this.pen.scale(devicePixelRatio, devicePixelRatio);
        this.pen.font = '11px system-ui, sans-serif';
        this.pen.textBaseline = 'middle';
        this.x = this.y = (/** @type {number} */ value) => value;
    }

    /**
     * Draws the axes. Whatever is drawn next stays between them.
     * @param {Axis} across
     * @param {?Axis} up None, if there is nothing to measure.
     */
    frame(across, up) {
        this.x = (/** @type {number} */ value) => MARGIN.left + across.share(value) * this.width;
        this.pen.fillStyle = themeColour('rule');
        this.pen.fillRect(MARGIN.left, this.floor, this.width, 1);
        this.#labelAcross(across);
        if (up)
            this.#labelUp(up);
        this.pen.rect(MARGIN.left - 3, 0, this.width + 6, this.floor + 3);
        this.pen.clip();
    }

    /** @param {Axis} axis */
    #labelUp({share, ticks, label}) {
        const pen = this.pen, rule = themeColour('rule'), muted = themeColour('muted');
        this.y = (/** @type {number} */ value) => this.floor - share(value) * this.height;
        let free = Infinity;
        for (const tick of ticks) {
            const y = Math.round(this.y(tick)), text = label(tick), room = MARGIN.left - 6;
            if (y > free)
                continue;
            free = y - LABEL_HEIGHT;
            pen.fillStyle = rule;
            pen.fillRect(MARGIN.left, y, this.width, 1);
            pen.fillStyle = muted;
            pen.fillText(text, Math.max(room - pen.measureText(text).width, 0), y, room);
        }
    }

    /**
     * Labels every tick, or every second or third, whichever first has room. Where that would leave
     * fewer than two labels, it labels the ends.
     * @param {Axis} axis
     */
    #labelAcross({ticks, ends, label}) {
        const pen = this.pen;
        const lay = (/** @type {number} */ tick) => {
            const text = label(tick), x = this.x(tick), {width} = pen.measureText(text);
            const left = Math.max(Math.min(x - width / 2, pen.canvas.clientWidth - width), 0);
            return {text, x, left, right : left + width};
        };
        const all = ticks.map(lay);
        const choices = [ 1, 2, 3, 4 ].map(stride => all.filter((_, i) => i % stride === 0));
        const fitting = choices.find(
            labels =>
                labels.length >= 2 &&
                labels.every(({left}, i) => i === 0 || left >= labels[i - 1].right + LABEL_GAP));
        pen.fillStyle = themeColour('muted');
        for (const {text, x, left} of fitting ?? ends.map(lay)) {
            pen.fillRect(Math.round(x), this.floor, 1, 4);
            pen.fillText(text, left, this.floor + 14);
        }
    }

    /** @param {string} message Stands in place of a chart. */
    explain(message) {
        this.pen.fillStyle = themeColour('muted');
        const left = MARGIN.left + (this.width - this.pen.measureText(message).width) / 2;
        this.pen.fillText(message, left, this.floor / 2);
    }

    /**
     * At least two pixels each way, so that a lone pause shows beside a million.
     * @param {number} left
     * @param {number} right
     * @param {number} value
     * @param {string} colour
     */
    bar(left, right, value, colour, opacity = 1) {
        const top = Math.min(this.y(value), this.floor - 2), edge = Math.floor(left);
        this.pen.fillStyle = colour;
        this.pen.globalAlpha = opacity;
        this.pen.fillRect(edge, top, Math.max(Math.floor(right) - edge, 2), this.floor - top);
        this.pen.globalAlpha = 1;
    }

    /**
     * One unbroken run of a line. Unless it is plain or faint, it has a tint below it.
     * @param {ReturnType<typeof visibleRuns>[number]} points
     * @param {Line} line
     */
    stroke(points, {colour, style}) {
        const pen = this.pen, path = new Path2D();
        pen.strokeStyle = pen.fillStyle = themeColour(colour);
        pen.lineWidth = style === 'faint' ? 1 : 1.75;
        pen.lineJoin = 'bevel';
        const sparse = style && style !== 'faint' && points.length < this.width / 12;
        for (const {place, value, logged} of points) {
            path.lineTo(this.x(place), this.y(value));
            if (logged && (sparse || points.length === 1))
                pen.fillRect(this.x(place) - 2, this.y(value) - 2, 4, 4);
        }
        pen.globalAlpha = style === 'faint' ? 0.7 : 1;
        pen.stroke(path);
        if (style !== 'faint' && style !== 'plain') {
            path.lineTo(this.x(points[points.length - 1].place), this.floor);
            path.lineTo(this.x(points[0].place), this.floor);
            pen.globalAlpha = 0.06;
            pen.fill(path);
        }
        pen.globalAlpha = 1;
    }
}
