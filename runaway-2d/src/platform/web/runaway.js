// The page's side of a Runaway game: the console, downloads, local storage and sound.
//
// It is a plugin of miniquad's loader, `gl.js`, whose globals are `canvas`, `gl`, `wasm_exports` and
// `wasm_memory`. The game's side is `mod.rs`.
"use strict";

(() => {
    const [NOTHING, BYTES, ERROR] = [0, 1, 2];
    const LEVELS = [null, "error", "warn", "info", "debug", "debug"];
    const SAMPLE_RATE = 48000;
    // The game's own thread mixes, so a block has to outlast a slow frame.
    const BLOCK = 2048;

    const encoder = new TextEncoder();
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const notice = document.getElementById("notice");
    // By URL; `null` while under way.
    const downloads = new Map();
    let state = "loading";
    let answer = null;
    let audio = null;

    // Pointers arrive as signed numbers.
    const text = (at, len) => decoder.decode(new Uint8Array(wasm_memory.buffer, at >>> 0, len));

    function give(value) {
        if (value === null || value === undefined) return NOTHING;
        const content = value instanceof Error ? value.message : value;
        answer = typeof content === "string" ? encoder.encode(content) : content;
        return value instanceof Error ? ERROR : BYTES;
    }

    function fail(message) {
        if (state === "failed") return;
        state = "failed";
        console.error(message);
        if (notice) notice.textContent = message;
        // After a panic the game's state is half changed, and each event would panic again.
        wasm_exports = new Proxy({}, { get: () => () => 0 });
        audio?.close();
    }

    async function fetchBytes(url) {
        const response = await fetch(url);
        if (response.status === 404) throw new Error("there is no such file (404)");
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return new Uint8Array(await response.arrayBuffer());
    }

    function download(url) {
        if (!downloads.has(url)) {
            downloads.set(url, null);
            const keep = (outcome) => downloads.set(url, outcome);
            fetchBytes(url).then(keep, keep);
        }
        const outcome = downloads.get(url);
        if (outcome !== null) downloads.delete(url);
        return give(outcome);
    }

    function withStorage(action) {
        try {
            return give(action(window.localStorage));
        } catch (error) {
            return give(new Error(error.name === "QuotaExceededError"
                ? "the browser's local storage is full; keep less in it"
                : `the browser forbids local storage (${error.message}); allow this site's data`));
        }
    }

    const mix = () => {
        const at = wasm_exports.runaway_mix(BLOCK) >>> 0;
        return new Float32Array(wasm_memory.buffer, at, BLOCK * 2);
    };

    // A browser lets sound start only in answer to the player.
    function wakeSound() {
        if (state !== "running" || navigator.userActivation?.hasBeenActive === false) return;
        if (!audio) {
            audio = new AudioContext({ sampleRate: SAMPLE_RATE });
            const node = audio.createScriptProcessor(BLOCK, 0, 2);
            node.onaudioprocess = ({ outputBuffer }) => {
                if (state !== "running") return;
                const samples = mix();
                for (const side of [0, 1]) {
                    const channel = outputBuffer.getChannelData(side);
                    for (let i = 0; i < BLOCK; i++) channel[i] = samples[2 * i + side];
                }
            };
            node.connect(audio.destination);
        }
        audio.resume();
    }

    function start(title) {
        state = "running";
        document.title = title;
        if (notice) notice.textContent = "";
        // Until sound may start it plays unheard, or all of it would come at the first click.
        setInterval(() => {
            if (state === "running" && !document.hidden && audio?.state !== "running") mix();
        }, (1000 * BLOCK) / SAMPLE_RATE);
    }

    for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"]) {
        window.addEventListener(gesture, wakeSound, true);
    }
    // A hidden page gets no frames, so its sound waits too.
    document.addEventListener("visibilitychange", () => {
        if (audio && state === "running") document.hidden ? audio.suspend() : audio.resume();
    });
    // The loader gets this context too. With multisampling, edges would differ from the desktop's.
    canvas.getContext("webgl", { antialias: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
        canvas.focus();
        // A button may be let go outside the canvas.
        if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
    });
    if (location.protocol === "file:") {
        fail("A browser runs a game only from a web server. Try `runaway-web --serve`.");
    }

    miniquad_add_plugin({
        name: "runaway",
        version: 1,
        register_plugin: ({ env }) => Object.assign(env, {
            // The loader's own waits for a `copy` event, which has passed by the time that a game knows of it.
            sapp_set_clipboard: (at, len) => void navigator.clipboard?.writeText(text(at, len)).catch(console.warn),
            runaway_now: () => performance.now(),
            runaway_allow_32_bit_indices: () => void gl.getExtension("OES_element_index_uint"),
            runaway_answer_len: () => answer.length,
            runaway_take_answer: (into) => {
                new Uint8Array(wasm_memory.buffer, into >>> 0).set(answer);
                answer = null;
            },
            runaway_log: (level, at, len) => console[LEVELS[level]](text(at, len)),
            runaway_started: (at, len) => start(text(at, len)),
            runaway_failed: (at, len) => fail(text(at, len)),
            runaway_download: (at, len) => download(text(at, len)),
            runaway_stored: (at, len) => withStorage((store) => store.getItem(text(at, len))),
            runaway_unstore: (at, len) => withStorage((store) => store.removeItem(text(at, len))),
            runaway_store: (at, len, textAt, textLen) =>
                withStorage((store) => store.setItem(text(at, len), text(textAt, textLen))),
        }),
        on_init: () => {
            wasm_exports.runaway_report_panics();
            // The loader calls `main` next, and drops what that returns.
            setTimeout(() => {
                if (state === "loading") fail("`main` ended before it called `Game::run`.");
            });
        },
    });
})();
