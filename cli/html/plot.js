// A canvas with axes. Coordinates are CSS pixels.

/**
 * @typedef {{share: function(number): number, ticks: number[],
 *            label: function(number): string}} Axis
 *     `share` places a value between 0 and 1.
 */

const MARGIN = {
    left : 64,
    right : 8,
    top : 8,
    bottom : 22
};

/** @param {string} name A colour of the style sheet. */
function themeColour(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** @param {number} least */
function decimalStep(least) {
    const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
    return power * ([ 1, 2, 5 ].find(factor => power * factor >= least) ?? 10);
}

/** @param {number} least */
function binaryStep(least) {
    return 2 ** Math.ceil(Math.log2(Math.max(least, 1)));
}

/** @param {number} least */
function clockStep(least) {
    const steps = [ 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200 ];
    if (least <= 10e6)
        return decimalStep(least);
    return 1e6 * (steps.find(step => step * 1e6 >= least) ?? 86400 * decimalStep(least / 86400e6));
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} step
 * @param {function(number): string} label
 * @returns {Axis}
 */
function linearAxis(from, to, step, label) {
    const first = Math.ceil(from / step);
    const ticks = Array.from({length : Math.floor(to / step) - first + 1}, (_, i) => first + i);
    return {share : value => (value - from) / (to - from), ticks : ticks.map(i => i * step), label};
}

/**
 * @param {number} most
 * @param {function(number): number} roundStep
 * @param {function(number): string} label
 */
function axisFromZero(most, roundStep, label) {
    const top = Math.max(most, 1) * 1.08;
    return linearAxis(0, top, roundStep(top / 5), value => value ? label(value) : '0');
}

/**
 * Whole decades of microseconds.
 * @param {number} least
 * @param {number} most
 * @returns {Axis}
 */
function logarithmicAxis(least, most) {
    const low = Math.floor(Math.log10(Math.max(Math.min(least, most), NANOSECOND)));
    const decades = Math.floor(Math.log10(Math.max(most, NANOSECOND))) + 1 - low;
    const decade = decades > 2 ? [ 1 ] : [ 1, 2, 5 ];
    const ticks = Array.from({length : decades}, (_, i) => decade.map(n => n * 10 ** (low + i)));
    return {
        share : value => (Math.log10(Math.max(value, 10 ** low)) - low) / decades,
        ticks : [...ticks.flat(), 10 ** (low + decades) ],
        label : value => formatTime(value),
    };
}

class Plot {
    /** @param {HTMLCanvasElement} canvas It is cleared, and fitted to its size on the screen. */
    constructor(canvas) {
        this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
        this.width = Math.max(canvas.clientWidth - MARGIN.left - MARGIN.right, 1);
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
     * @param {Axis} up
     */
    frame(across, up) {
        const pen = this.pen;
        this.x = (/** @type {number} */ value) => MARGIN.left + across.share(value) * this.width;
        this.y = (/** @type {number} */ value) => this.floor - up.share(value) * this.height;
        pen.fillStyle = themeColour('rule');
        for (const tick of up.ticks)
            pen.fillRect(MARGIN.left, Math.round(this.y(tick)), this.width, 1);
        for (const tick of across.ticks)
            pen.fillRect(Math.round(this.x(tick)), this.floor, 1, 5);
        pen.fillStyle = themeColour('muted');
        for (const tick of up.ticks) {
            const label = up.label(tick);
            pen.fillText(label, MARGIN.left - 8 - pen.measureText(label).width, this.y(tick));
        }
        for (const tick of across.ticks) {
            const label = across.label(tick), width = pen.measureText(label).width;
            const left = Math.min(this.x(tick) - width / 2, pen.canvas.clientWidth - width);
            pen.fillText(label, left, this.floor + 14);
        }
        pen.rect(MARGIN.left - 1, 0, this.width + 3, this.floor);
        pen.clip();
    }

    /** @param {string} message Stands in place of a chart. */
    explain(message) {
        this.pen.fillStyle = themeColour('muted');
        this.pen.font = '14px system-ui, sans-serif';
        this.pen.textAlign = 'center';
        this.pen.fillText(message, MARGIN.left + this.width / 2, this.floor / 2);
    }

    /**
     * At least two pixels each way, so that a lone pause shows beside a million.
     * @param {number} left
     * @param {number} right
     * @param {number} value
     * @param {string} colour
     */
    bar(left, right, value, colour) {
        const top = Math.min(this.y(value), this.floor - 2), edge = Math.floor(left);
        this.pen.fillStyle = colour;
        this.pen.fillRect(edge, top, Math.max(Math.floor(right) - edge, 2), this.floor - top);
    }

    /**
     * A line with a tint below it, and a dot at each point if they are few.
     * @param {number[][]} points
     * @param {string} colour
     */
    area(points, colour) {
        const pen = this.pen, path = new Path2D();
        pen.strokeStyle = pen.fillStyle = colour;
        pen.lineWidth = 1.75;
        pen.lineJoin = 'round';
        for (const [x, y] of points) {
            path.lineTo(x, y);
            if (points.length < this.width / 16)
                pen.fillRect(x - 2, y - 2, 4, 4);
        }
        pen.stroke(path);
        path.lineTo(points[points.length - 1][0], this.floor);
        path.lineTo(points[0][0], this.floor);
        pen.globalAlpha = 0.07;
        pen.fill(path);
        pen.globalAlpha = 1;
    }
}
