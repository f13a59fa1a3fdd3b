// The code that triggered collections, over the whole run.

/** @typedef {{frames: string[], count: number, total: number}} Trigger */

/** @param {Heap} heap */
function showTriggers({triggers, figures}) {
    const withStack = triggers.reduce((sum, {count}) => sum + count, 0);
    const /** @type {TableColumn[]} */ columns = [
        {heading : 'Stack', style : '.wide', cell : trigger => stackOutline(trigger.frames)},
        {heading : 'Pauses', style : '.number', cell : trigger => formatCount(trigger.count)},
        {heading : 'Time', style : '.number', cell : trigger => formatTime(trigger.total)},
    ];
    fill('#triggers', triggers.length === 0 ? [] : [
        element('h2', 'Which code triggered the collections'),
        element('p.small.muted',
                `Over the whole run. The log has a stack for ${formatCount(withStack)} of ${
                    counted(figures.pauses.value, 'pause')}.`),
        table(columns, triggers, 5),
        flameGraph('Time paused, by stack',
                   triggers.map(({frames, total}) => ({frames, weight : total})), formatTime),
    ]);
}
