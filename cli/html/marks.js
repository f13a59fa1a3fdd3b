// Holes in the log and incidents: on the charts, and in a table.

/**
 * @typedef {{name: string, text: string, hole: boolean, from: number, to: number}} Mark
 *     In a `hole`, pauses are missing from the log.
 */

/**
 * @param {Mark[]} marks
 * @param {{from: number, to: number}} stretch
 */
function marksWithin(marks, {from, to}) {
    return marks.filter(mark => mark.to >= from && mark.from <= to);
}

/** @param {Mark} mark */
function markColour({name, hole}) {
    return hole || [ 'out-of-memory', 'damaged', 'lost', 'cut' ].includes(name) ? 'red' : 'olive';
}

/**
 * Warnings can be many, so the graver marks come before them.
 * @param {Mark[]} marks
 */
function rankMarks(marks) {
    return [ 'red', 'olive' ].flatMap(colour => marks.filter(mark => markColour(mark) === colour));
}

/**
 * Each is a tinted band between dashed lines, with its name if there is room.
 * @param {Plot} plot
 * @param {Mark[]} marks The first have the first claim to room.
 * @param {{from: number, to: number}} stretch
 */
function drawMarks(plot, marks, stretch) {
    const pen = plot.pen, drawn = new Set(), card = themeColour('card');
    const /** @type {Object<string, string>} */ colours = {
        red : themeColour('red'),
        olive : themeColour('olive')
    };
    const /** @type {number[][]} */ taken = [];
    pen.lineWidth = 1;
    pen.setLineDash([ 3, 3 ]);
    for (const mark of marksWithin(marks, stretch)) {
        const left = Math.round(plot.x(Math.max(mark.from, stretch.from)));
        const right = Math.round(plot.x(Math.min(mark.to, stretch.to)));
        const key = `${mark.name} ${left >> 1} ${right >> 1}`;
        if (drawn.has(key))
            continue;
        drawn.add(key);
        const colour = pen.fillStyle = pen.strokeStyle = colours[markColour(mark)];
        pen.globalAlpha = 0.1;
        pen.fillRect(left, 0, right - left, plot.floor);
        pen.globalAlpha = 1;
        for (const x of new Set([ left, right ]))
            pen.stroke(new Path2D(`M${x + 0.5} 0V${plot.floor}`));
        const {width} = pen.measureText(mark.name);
        const start = Math.min(left + 4, MARGIN.left + plot.width - width - 4);
        if (taken.some(([ from, to ]) =>
                           start < to + LABEL_GAP && from < start + width + LABEL_GAP))
            continue;
        taken.push([ start, start + width ]);
        pen.fillStyle = card;
        pen.fillRect(start - 2, 0, width + 4, LABEL_HEIGHT);
        pen.fillStyle = colour;
        pen.fillText(mark.name, start, LABEL_HEIGHT / 2);
    }
    pen.setLineDash([]);
}

/**
 * @param {Heap} heap
 * @param {function(Mark): void} visit
 */
function showMarks({marks, clock}, visit) {
    const when = (/** @type {Mark} */ {
        from,
        to
    }) => [...new Set([ from, to ].map(place => formatMoment(clock, place)))].join(' to ');
    const describe = (/** @type {Mark} */ mark) =>
        element('span', button('button.link', when(mark), () => visit(mark)), ' ',
                element(`b.${markColour(mark)}`, mark.name), ' ', mark.text);
    const columns = [ {heading : '', style : '.wide', cell : describe} ];
    fill('#marks',
         marks.length
             ? [ element('h2', 'Marked on the charts'), table(columns, rankMarks(marks), 6) ]
             : []);
}
