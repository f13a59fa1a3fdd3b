// Turns the mouse, fingers and keys on a chart into requests. Positions are shares of its width.

/**
 * @typedef {Object} Requests
 * @property {function(number, number): void} move Show this part of what is now in view.
 * @property {function(number): void} zoom Multiply the span in view.
 * @property {function(): void} reset
 * @property {function(number, number, MouseEvent): void} point At a position, with a reach.
 * @property {function(number, number): void} choose Likewise.
 * @property {function(number): void} step To the next pause, or with -1 the previous.
 * @property {function(number, number): void} outline What a drag would zoom to.
 * @property {function(): void} leave
 */

const MOUSE_PIXELS = {
    reach : 3,
    drag : 5
},
      FINGER_PIXELS = {
          reach : 12,
          drag : 10
      };

class Gestures {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Requests} requests
     */
    constructor(canvas, requests) {
        this.canvas = canvas;
        this.requests = requests;
        /** @type {Map<number, PointerEvent>} For each pointer that is down, where it last acted. */
        this.down = new Map();
        /** @type {'press'|'select'|'move'} */
        this.doing = 'press';
        canvas.addEventListener('pointerdown', event => this.#press(event));
        canvas.addEventListener('pointermove', event => this.#drag(event));
        canvas.addEventListener('pointerup', event => this.#release(event));
        canvas.addEventListener('pointercancel', event => this.down.delete(event.pointerId));
        canvas.addEventListener('pointerleave', requests.leave);
        canvas.addEventListener('dblclick', requests.reset);
        canvas.addEventListener('keydown', event => this.#key(event));
        canvas.addEventListener('wheel', event => this.#wheel(event), {passive : false});
        // One finger may scroll the page, but two belong to the chart even if they move upwards.
        canvas.addEventListener('touchmove', event => {
            if (event.targetTouches.length > 1 && event.cancelable)
                event.preventDefault();
        }, {passive : false});
    }

    /** @param {MouseEvent} event */
    #share({clientX}) {
        return (clientX - this.canvas.getBoundingClientRect().left - MARGIN.left) /
               plotWidth(this.canvas);
    }

    /** @param {MouseEvent} event */
    #shareWithin(event) {
        return Math.min(Math.max(this.#share(event), 0), 1);
    }

    /** @param {PointerEvent} event */
    #press(event) {
        if (event.button !== 0)
            return;
        this.canvas.setPointerCapture(event.pointerId);
        this.down.set(event.pointerId, event);
        this.doing = this.down.size > 1 ? 'move' : 'press';
    }

    /** @param {PointerEvent} event */
    #drag(event) {
        const last = this.down.get(event.pointerId), isMouse = event.pointerType === 'mouse';
        if (!last)
            return this.requests.point(this.#shareWithin(event),
                                       MOUSE_PIXELS.reach / plotWidth(this.canvas), event);
        if (this.doing === 'press' &&
            Math.abs(event.clientX - last.clientX) >= (isMouse ? MOUSE_PIXELS : FINGER_PIXELS).drag)
            this.doing = isMouse && !event.shiftKey ? 'select' : 'move';
        if (this.doing === 'select')
            this.requests.outline(this.#shareWithin(last), this.#shareWithin(event));
        else if (this.doing === 'move')
            this.#follow(last, event);
    }

    /**
     * Moves the view so that what was under the fingers stays under them.
     * @param {PointerEvent} last
     * @param {PointerEvent} event
     */
    #follow(last, event) {
        const other = [...this.down.values() ].find(each => each !== last);
        const spread = (/** @type {PointerEvent} */ {clientX, clientY}) =>
            other ? Math.max(Math.hypot(clientX - other.clientX, clientY - other.clientY), 1) : 1;
        const middle = (/** @type {PointerEvent} */ one) =>
            (this.#share(one) + this.#share(other ?? one)) / 2;
        const span = spread(last) / spread(event), from = middle(last) - middle(event) * span;
        this.down.set(event.pointerId, event);
        this.requests.move(from, from + span);
    }

    /** @param {PointerEvent} event */
    #release(event) {
        const last = this.down.get(event.pointerId);
        if (!last)
            return;
        this.down.delete(event.pointerId);
        const [from, to] =
            [ last, event ].map(each => this.#shareWithin(each)).sort((a, b) => a - b);
        const {reach} = event.pointerType === 'mouse' ? MOUSE_PIXELS : FINGER_PIXELS;
        this.requests.leave();
        if (this.doing === 'press')
            this.requests.choose(this.#shareWithin(last), reach / plotWidth(this.canvas));
        else if (this.doing === 'select' && from < to)
            this.requests.move(from, to);
    }

    /**
     * @param {WheelEvent} event A touchpad's pinch comes with Ctrl. The plain wheel scrolls the
     *     page.
     */
    #wheel(event) {
        const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
        if (!event.ctrlKey && !sideways)
            return;
        event.preventDefault();
        const span = event.ctrlKey ? 2 ** Math.min(Math.max(event.deltaY / 100, -1), 1) : 1;
        const from = event.ctrlKey ? this.#shareWithin(event) * (1 - span)
                                   : event.deltaX / plotWidth(this.canvas);
        this.requests.move(from, from + span);
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const {move, zoom, reset, step} = this.requests;
        const arrow = (/** @type {number} */ way) =>
            event.shiftKey ? move(way / 4, 1 + way / 4) : step(way);
        const /** @type {Object<string, function(): void>} */ actions = {
            '+' : () => zoom(0.5),
            '=' : () => zoom(0.5),
            '-' : () => zoom(2),
            '0' : reset,
            'ArrowLeft' : () => arrow(-1),
            'ArrowRight' : () => arrow(1),
        };
        if (event.key in actions && !event.ctrlKey && !event.metaKey && !event.altKey) {
            event.preventDefault();
            actions[event.key]();
        }
    }
}
