// Starts the page: shows the heap that the address names, and connects the controls to its view.

const /** @type {Heap[]} */ heaps = JSON.parse(select('#report').textContent);
let /** @type {Timelines} */ timelines;
let drawLeaks = () => {};
let drawingRequested = false;

/** However many events come, the charts are drawn once a frame. */
function viewChanged() {
    replaceAddress({
        heap : heaps.length > 1 ? heaps.indexOf(timelines.heap) + 1 : undefined,
        ...timelines.address
    });
    if (drawingRequested)
        return;
    drawingRequested = true;
    requestAnimationFrame(() => {
        drawingRequested = false;
        timelines.draw();
    });
}

function drawAll() {
    timelines.draw();
    drawLeaks();
}

/** @param {Address} address */
function show(address) {
    const heap = heaps[(address.heap ?? 0) - 1] ?? rankHeaps(heaps)[0];
    if (heap !== timelines?.heap) {
        timelines = new Timelines(heap, viewChanged);
        showOverview(heap, heaps);
        showTriggers(heap);
        showMarks(heap, ({from, to}) => {
            timelines.centre((from + to) / 2, Math.max(3 * (to - from), timelines.whole / 20));
            select('#pauses canvas').focus();
        });
        drawLeaks = showLeaks(heap);
    }
    markChosenHeap(heaps.indexOf(heap));
    timelines.address = address;
    drawAll();
}

const /** @type {Requests} */ requests = {
    move : (from, to) => timelines.move(from, to),
    zoom : factor => timelines.zoom(factor),
    reset : () => timelines.centre(0, timelines.whole),
    point : (share, reach, event) => timelines.point(share, reach, event),
    choose : (share, reach) => timelines.choose(timelines.rowAt(share, reach)),
    step : way => timelines.step(way),
    outline : (from, to) => {
        hidePointer();
        shade('pointed', [ from, to ]);
    },
    leave : hidePointer,
};

/** @param {'logarithmic'|'byCause'} option */
function toggle(option) {
    timelines[option] = !timelines[option];
    viewChanged();
}

const BUTTON_ACTIONS = {
    '#earlier' : () => requests.move(-0.25, 0.75),
    '#later' : () => requests.move(0.25, 1.25),
    '#zoom-out' : () => requests.zoom(2),
    '#zoom-in' : () => requests.zoom(0.5),
    '#reset' : requests.reset,
    '#logarithmic' : () => toggle('logarithmic'),
    '#by-cause' : () => toggle('byCause'),
    '#close' : () => timelines.choose(-1),
};

for (const [id, action] of Object.entries(BUTTON_ACTIONS))
    select(id).addEventListener('click', action);
for (const canvas of select('#timelines').querySelectorAll('canvas')) {
    canvas.after(element('div.band.chosen'), element('div.band.pointed'));
    new Gestures(canvas, requests);
}
for (const type of ['pointermove', 'click'])
    select('#distribution canvas')
        .addEventListener(type,
                          (/** @type {MouseEvent} */ event) => timelines.pointAtBucket(event));
select('#distribution canvas').addEventListener('mouseleave', hidePointer);
addEventListener('keydown', event => event.key === 'Escape' && timelines.choose(-1));
addEventListener('scroll', hidePointer);
addEventListener('popstate', () => show(readAddress()));
addEventListener('resize', drawAll);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawAll);

showHeaps(heaps, index => {
    pushAddress({heap : index + 1});
    show({heap : index + 1});
    select('h1').focus();
});
show(readAddress());
