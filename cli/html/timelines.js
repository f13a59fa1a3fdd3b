// The view of one heap: the stretch that its charts show, and the pause that is chosen.

const TOOLTIP_FRAMES = 4;

/**
 * @param {string} figure
 * @param {Array<{name: string, colour: string}>} entries
 */
function showLegend(figure, entries) {
    fill(`${figure} .legend`, entries.map(({name, colour}) => element('li', swatch(colour), name)));
}

/**
 * Shades a stretch on every timeline.
 * @param {string} band The class of the shade.
 * @param {number[]} [shares] Its ends, as shares of their width; none, to hide it.
 */
function shade(band, shares) {
    const [left, right] =
        (shares ?? [ 0, 0 ]).map(share => Math.min(Math.max(share, 0), 1)).sort((a, b) => a - b);
    for (const node of select('#timelines').querySelectorAll(`.${band}`)) {
        const width = plotWidth(node.parentNode.querySelector('canvas'));
        node.hidden = !shares;
        Object.assign(
            node.style,
            {left : `${MARGIN.left + left * width}px`, width : `${(right - left) * width}px`});
    }
}

/**
 * @param {MouseEvent} event
 * @param {Content[]} content
 */
function showTooltip({clientX, clientY}, content) {
    const tooltip = select('#tooltip'), gap = 14;
    fill('#tooltip', content);
    const {offsetWidth : width, offsetHeight : height} = tooltip;
    const fits = clientX + gap + width < document.documentElement.clientWidth;
    tooltip.style.left = `${Math.max(fits ? clientX + gap : clientX - gap - width, 0)}px`;
    tooltip.style.top = `${Math.max(Math.min(clientY + gap, innerHeight - height - 4), 0)}px`;
}

function hidePointer() {
    fill('#tooltip', []);
    shade('pointed');
}

class Timelines {
    /**
     * @param {Heap} heap
     * @param {function(): void} changed Is called after each change of the view.
     */
    constructor(heap, changed) {
        this.heap = heap;
        this.changed = changed;
        this.rows = new Rows(heap.rows, heap.clock);
        this.marks = rankMarks(heap.marks);
        this.gauges = [
            {id : '#memory', lines : memoryLines(heap, this.rows), format : formatSize},
            {id : '#objects', lines : objectLines(heap, this.rows), format : formatCount},
        ];
        // Far into a long run, a number cannot tell neighbouring nanoseconds apart.
        this.narrowest = heap.clock.timed ? Math.max(1000, heap.clock.to * 1e-12) : 4;
        this.whole = Math.max(heap.clock.to - heap.clock.from, this.narrowest);
        this.from = heap.clock.from;
        this.span = this.whole;
        this.chosen = -1;
        this.logarithmic = false;
        this.byCause = this.causesTellMore =
            this.rows.byKind.names.length === 1 &&
            (this.rows.byCause.names.length > 1 || this.rows.isCall(0));
        this.range = new PauseRange(this.rows, this.from, this.from + this.span);
        this.bars = /** @type {ReturnType<typeof drawDistribution>} */ ([]);
        this.tabulated = '';
    }

    /** @returns {Address} */
    get address() {
        const [from, to] = this.span < this.whole
                               ? [ this.from, this.from + this.span ].map(
                                     place => Number(place.toFixed(this.heap.clock.timed ? 0 : 2)))
                               : [];
        return {
            from,
            to,
            row : this.chosen < 0 ? undefined : this.chosen + 1,
            log : this.logarithmic ? 1 : undefined,
            causes : this.byCause === this.causesTellMore ? undefined : Number(this.byCause),
        };
    }

    set address({from = 0, to = Infinity, row = 0, log = 0, causes = Number(this.causesTellMore)}) {
        this.chosen = Number.isInteger(row) && row >= 1 && row <= this.rows.count ? row - 1 : -1;
        this.logarithmic = log === 1;
        this.byCause = causes === 1;
        this.#clamp(from, to > from ? to - from : Infinity);
    }

    /**
     * @param {number} from
     * @param {number} span
     */
    #clamp(from, span) {
        const start = this.heap.clock.from;
        this.span = Math.min(Math.max(span, this.narrowest), this.whole);
        this.from = Math.min(Math.max(from, start), start + this.whole - this.span);
    }

    /**
     * @param {number} middle
     * @param {number} span
     */
    centre(middle, span) {
        this.#clamp(middle - Math.max(span, this.narrowest) / 2, span);
        this.changed();
    }

    /**
     * @param {number} from A share of the present view, like `to`.
     * @param {number} to
     */
    move(from, to) {
        if (to - from >= 1 || this.span > this.narrowest)
            this.centre(this.from + this.span * (from + to) / 2, this.span * (to - from));
    }

    /** @param {number} factor The chosen pause stays where it is, or else the middle does. */
    zoom(factor) {
        const share = (this.rows.columns.start[this.chosen] - this.from) / this.span;
        const from = (share >= 0 && share <= 1 ? share : 0.5) * (1 - factor);
        this.move(from, from + factor);
    }

    /** @param {number} row It is brought into view. With -1, none is chosen. */
    choose(row) {
        const {from, to} = this.rows.columns;
        this.chosen = row;
        if (to[row] < this.from || from[row] > this.from + this.span)
            this.#clamp(from[row] - this.span / 2, this.span);
        this.changed();
    }

    /** @param {number} way From the chosen pause if that is in view, and otherwise from an edge. */
    step(way) {
        const {from, to} = this.rows.columns;
        const inView = to[this.chosen] >= this.from && from[this.chosen] <= this.from + this.span;
        const row = inView ? this.chosen + way : way > 0 ? this.range.first : this.range.end - 1;
        this.choose(Math.min(Math.max(row, 0), this.rows.count - 1));
    }

    /**
     * @param {number} share
     * @param {number} reach
     */
    rowAt(share, reach) {
        return this.range.rowNear(this.from + share * this.span, reach * this.span);
    }

    /** @param {number} row */
    #sharesOf(row) {
        const {from, to} = this.rows.columns;
        return this.range.has(row)
                   ? [ from[row], to[row] ].map(place => (place - this.from) / this.span)
                   : undefined;
    }

    /**
     * Describes the pause near the pointer, and what is marked there.
     * @param {number} share
     * @param {number} reach
     * @param {MouseEvent} event
     */
    point(share, reach, event) {
        const [from, to] =
            [ share - reach, share + reach ].map(each => this.from + each * this.span);
        const marks = marksWithin(this.marks, {from, to}).slice(0, 3),
              row = this.rowAt(share, reach);
        shade('pointed', this.#sharesOf(row));
        showTooltip(event, [
            ...marks.map(mark => element(`p.${markColour(mark)}`, mark.text)),
            ...(row < 0 ? [] : describePause(this.rows, row, TOOLTIP_FRAMES)),
        ]);
    }

    /** @param {MouseEvent} event On the chart of lengths. */
    pointAtBucket(event) {
        const distance = (/** @type {{left: number, right: number}} */ {left, right}) =>
            Math.abs((left + right) / 2 - event.offsetX);
        const [bar] = [...this.bars ].sort((a, b) => distance(a) - distance(b));
        const all = this.bars.reduce((sum, {count}) => sum + count, 0);
        // A sum's pauses are known only to within the bins of its own histogram.
        const accuracy = this.rows.sums.size > 0 ? ESTIMATE : EXACT;
        showTooltip(event, bar ? [
            element('h2', `${formatTime(bar.from)} to ${formatTime(bar.to)}`),
            element('p', `${ACCURACY_MARKS[accuracy]}${counted(bar.count, 'pause')}, ${formatShare(bar.count / all)}`),
        ] : []);
    }

    draw() {
        const {clock} = this.heap, grouping = this.byCause ? this.rows.byCause : this.rows.byKind;
        const range = this.range = new PauseRange(this.rows, this.from, this.from + this.span);
        for (const {id, lines, format} of this.gauges) {
            select(id).hidden = lines.length === 0;
            if (lines.length === 0)
                continue;
            showLegend(id, [...lines ].reverse());
            const plot = new Plot(select(`${id} canvas`));
            drawLines(plot, lines, format, clock, range);
            drawMarks(plot, this.marks, range);
        }
        showLegend('#pauses', grouping.names.slice(0, COLOURS.length)
                                  .map((name, i) => ({name, colour : grouping.colours[i]})));
        const plot = new Plot(select('#pauses canvas'));
        drawPauses(plot, range, grouping, this.logarithmic);
        drawMarks(plot, this.marks, range);
        this.#tabulate(grouping);
        this.bars = drawDistribution(new Plot(select('#distribution canvas')), range);
        this.#showControls();
    }

    /**
     * The tables stay as they are while the view does, so that a button in one keeps the focus.
     * @param {Grouping} grouping
     */
    #tabulate(grouping) {
        const view = `${this.from} ${this.span} ${this.byCause}`;
        if (view === this.tabulated)
            return;
        this.tabulated = view;
        const totals = this.range.totals();
        showStretch(this.heap, this.range, totals);
        showShares(this.range, grouping, totals);
        showLongest(this.range, grouping, row => {
            this.choose(row);
            select('#pauses canvas').focus();
        });
    }

    #showControls() {
        const start = this.heap.clock.from, isWhole = this.span === this.whole;
        select('#reset').ariaDisabled = select('#zoom-out').ariaDisabled = isWhole;
        select('#zoom-in').ariaDisabled = this.span === this.narrowest;
        select('#earlier').ariaDisabled = this.from <= start;
        select('#later').ariaDisabled = this.from >= start + this.whole - this.span;
        select('#logarithmic').ariaPressed = this.logarithmic;
        select('#by-cause').ariaPressed = this.byCause;
        const card = select('#chosen > div'),
              content = this.chosen < 0 ? [] : describePause(this.rows, this.chosen);
        select('#chosen').hidden = this.chosen < 0;
        // A screen reader reads the card out whenever it is filled.
        if (card.textContent !== content.map(node => node.textContent).join(''))
            card.replaceChildren(...content);
        shade('chosen', this.#sharesOf(this.chosen));
        hidePointer();
    }
}
