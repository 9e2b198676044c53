// The page's side of a Runaway game: the console, downloads, local storage, sound, keys and gamepads.
//
// It is a plugin of miniquad's loader, `gl.js`, whose globals are `canvas`, `gl`, `wasm_exports` and
// `wasm_memory`. The game's side is `mod.rs`.
"use strict";

(() => {
    const [NOTHING, BYTES, ERROR] = [0, 1, 2];
    const LEVELS = [null, "error", "warn", "info", "debug", "debug"];
    const SCROLLING_KEYS = ["PageUp", "PageDown", "Home", "End"];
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
    // "wanted" until the browser agrees, which it does only in answer to the player.
    let fullscreen = "off";
    let hasLeftFullscreen = false;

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
        // The notice is not a part of the canvas.
        setFullscreen(false);
    }

    async function fetchFile(url) {
        const response = await fetch(url);
        if (response.status === 404) throw new Error("there is no such file (404)");
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return response;
    }

    const fetchBytes = async (url) => new Uint8Array(await (await fetchFile(url)).arrayBuffer());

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

    // By name. A page cannot write a file, so it shows a link from which the player saves it.
    const offers = new Map();

    function offer(name, bytes, appends) {
        if (!offers.has(name)) {
            const link = document.createElement("a");
            link.download = name.split("/").pop();
            link.textContent = `Save ${link.download}`;
            link.href = "#";
            link.style.cssText = `position: fixed; right: 8px; bottom: ${8 + 32 * offers.size}px; z-index: 2;
                padding: 4px 8px; background: #000c; color: #fff; font: 14px sans-serif`;
            link.addEventListener("click", () => {
                URL.revokeObjectURL(link.href);
                link.href = URL.createObjectURL(new Blob(offers.get(name)));
                canvas.focus();
            });
            document.body.append(link);
        }
        if (appends) offers.get(name).push(bytes);
        else offers.set(name, [bytes]);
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

    // The game's side of gamepads is `pads/browser.rs`.
    const [PLUGGED, UNPLUGGED, BUTTON, AXIS] = [1, 2, 3, 4];
    const [BUTTON_COUNT, TRIGGERS, MOST_PADS] = [17, [6, 7], 32];
    // An axis has this many steps each way. It must leave its step by most of one, so jitter sends nothing.
    const [STEPS, SMALLEST_MOVE] = [64, 0.75];
    // What the game has been told of each pad, by its index.
    const knownPads = new Map();
    const refusedPads = new Set();
    const padChanges = [];

    function gamepads() {
        try {
            return [...navigator.getGamepads()].filter((pad) => pad?.connected && pad.index < MOST_PADS);
        } catch {
            // A frame that may not use gamepads throws, and an insecure page may lack the call.
            return [];
        }
    }

    function isStandard(pad) {
        if (pad.mapping !== "standard" && !refusedPads.has(pad.id)) {
            refusedPads.add(pad.id);
            console.warn(`The browser does not know the layout of the gamepad "${pad.id}", so it is ignored.`);
        }
        return pad.mapping === "standard";
    }

    function pollPads() {
        const tell = (kind, index, part = 0, value = 0) =>
            padChanges.push(kind | (index << 8) | (part << 16) | (value << 24));
        const pads = gamepads().filter(isStandard);
        for (const [index, known] of knownPads) {
            if (pads.some((pad) => pad.index === index && pad.id === known.id)) continue;
            knownPads.delete(index);
            tell(UNPLUGGED, index);
        }
        for (const { index, id, buttons, axes } of pads) {
            if (!knownPads.has(index)) {
                knownPads.set(index, { id, buttons: [], steps: [0, 0, 0, 0, 0, 0] });
                tell(PLUGGED, index);
            }
            const known = knownPads.get(index);
            for (let part = 0; part < BUTTON_COUNT; part++) {
                const isDown = Boolean(buttons[part]?.pressed);
                if (TRIGGERS.includes(part) || isDown === Boolean(known.buttons[part])) continue;
                known.buttons[part] = isDown;
                tell(BUTTON, index, part, Number(isDown));
            }
            const values = [axes[0], axes[1], axes[2], axes[3], ...TRIGGERS.map((part) => buttons[part]?.value)];
            values.forEach((value, part) => {
                const exact = Math.max(-1, Math.min(1, value || 0)) * STEPS;
                if (Math.abs(exact - known.steps[part]) < SMALLEST_MOVE) return;
                known.steps[part] = Math.round(exact);
                tell(AXIS, index, part, known.steps[part]);
            });
        }
    }

    function rumble(index, strongMagnitude, weakMagnitude, seconds) {
        const motors = gamepads().find((pad) => pad.index === index)?.vibrationActuator;
        const effect = { duration: Math.round(seconds * 1000), strongMagnitude, weakMagnitude };
        // A pad that cannot rumble is no fault of the game's.
        motors?.playEffect?.("dual-rumble", effect).catch(() => {});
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

    function setFullscreen(isOn) {
        fullscreen = !isOn ? "off" : document.fullscreenElement ? "on" : "wanted";
        if (!isOn && document.fullscreenElement) document.exitFullscreen().catch(() => {});
        enterFullscreen();
    }

    function enterFullscreen() {
        if (fullscreen !== "wanted" || navigator.userActivation?.isActive === false) return;
        // A frame may forbid it, and an iPhone lacks the call.
        canvas.requestFullscreen?.().catch(() => {});
    }

    document.addEventListener("fullscreenchange", () => {
        if (document.fullscreenElement === canvas) setFullscreen(fullscreen !== "off");
        else if (fullscreen === "on") [fullscreen, hasLeftFullscreen] = ["off", true];
    });

    // In the order of `TYPING_KEYS` in the game.
    const TYPING_KEYS = `1 2 3 4 5 6 7 8 9 0 Minus Equal Q W E R T Y U I O P BracketLeft BracketRight
        A S D F G H J K L Semicolon Quote Backquote Backslash Z X C V B N M Comma Period Slash`
        .split(/\s+/)
        .map((name) => name.replace(/^\d$/, "Digit$&").replace(/^[A-Z]$/, "Key$&"));
    const layout = TYPING_KEYS.map(() => " ");
    let isLayoutNew = false;

    function learnKey(letter, code) {
        const place = TYPING_KEYS.indexOf(code);
        if (place < 0 || [...letter].length !== 1 || layout[place] === letter) return;
        layout[place] = letter;
        isLayoutNew = true;
    }

    // Only Chromium tells the layout, and not to every frame. Elsewhere a key is learnt as it is pressed.
    async function learnLayout() {
        (await navigator.keyboard?.getLayoutMap?.().catch(() => null))?.forEach(learnKey);
    }

    // While Command is held, a browser on macOS does not report the release of other keys.
    const pressedWithCommand = new Set();
    canvas.addEventListener("keydown", (event) => {
        if (!event.shiftKey && !event.altKey) learnKey(event.key.toLowerCase(), event.code);
        if (event.metaKey && !/^(Meta|Shift|Control|Alt)/.test(event.code)) pressedWithCommand.add(event.code);
    });
    canvas.addEventListener("keyup", (event) => {
        pressedWithCommand.delete(event.code);
        if (event.key !== "Meta" || state !== "running") return;
        for (const code of pressedWithCommand) wasm_exports.key_up(into_sapp_keycode(code), 0);
        pressedWithCommand.clear();
    });

    // The crate getrandom, and so rand and ahash, get their chance here. An answer of 0 means success.
    function fillRandomly(at, len) {
        const MOST_AT_ONCE = 65536;
        const bytes = new Uint8Array(wasm_memory.buffer, at >>> 0, len >>> 0);
        for (let done = 0; done < bytes.length; done += MOST_AT_ONCE) {
            crypto.getRandomValues(bytes.subarray(done, done + MOST_AT_ONCE));
        }
        return 0;
    }

    // The loader types by the key's place: Shift with `/` gives `/`, and a German `ä` gives `'`.
    function takeOverTyping() {
        const type = wasm_exports.key_press;
        wasm_exports = { ...wasm_exports, key_press() {} };
        // On the window, so that it comes after the loader has reported the key.
        window.addEventListener("keydown", (event) => {
            if (event.target !== canvas || state !== "running") return;
            // Control with Alt is how Windows reports AltGr, which types.
            const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
            const letter = event.key === "Enter" ? "\r" : event.key;
            if (!isShortcut && [...letter].length === 1) type(letter.codePointAt(0));
            // These would scroll or select the page. The loader stops Tab, Space and the arrows.
            const selectsAll = isShortcut && event.code === "KeyA";
            if (selectsAll || (!isShortcut && SCROLLING_KEYS.includes(event.key))) event.preventDefault();
        });
    }

    // The loader knows the Command and Windows keys only by the names that browsers used to give them.
    // It gives two keys numbers that its own Rust does not know, and that Rust takes the backquote for
    // the apostrophe. So the backquote goes as F24, which `systems/browser.rs` turns back.
    const KEYCODES = { Quote: 39, Slash: 47, Backquote: 313, F24: 0 };
    const keycodeOf = into_sapp_keycode;
    into_sapp_keycode = (code) => KEYCODES[code] ?? keycodeOf(code.replace(/^Meta/, "OS"));

    // The loader's own `load` tells only the console when it fails.
    load = async (url) => {
        if (state === "failed") return;
        register_plugins(plugins);
        try {
            const response = await fetchFile(url);
            const module = await (response.headers.get("Content-Type") === "application/wasm"
                ? WebAssembly.compileStreaming(response)
                : WebAssembly.compile(await response.arrayBuffer()));
            add_missing_functions_stabs(module);
            const [{ exports }] = await Promise.all([WebAssembly.instantiate(module, importObject), learnLayout()]);
            if (state === "failed") return;
            [wasm_memory, wasm_exports] = [exports.memory, exports];
        } catch (error) {
            return fail(`Cannot load ${url}: ${error.message}`);
        }
        init_plugins(plugins);
        try {
            wasm_exports.main();
        } catch (error) {
            fail(`The game could not start: ${error.message}`);
        }
    };

    for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"]) {
        window.addEventListener(gesture, wakeSound, true);
        window.addEventListener(gesture, enterFullscreen, true);
    }
    // A hidden page gets no frames, so its sound waits too.
    document.addEventListener("visibilitychange", () => {
        if (audio && state === "running") document.hidden ? audio.suspend() : audio.resume();
    });
    // The loader gets this context too. With multisampling, edges would differ from the desktop's.
    if (!canvas.getContext("webgl", { antialias: false })) {
        fail("This game needs WebGL, which this browser lacks or has switched off.\n"
            + "Switch on graphics acceleration in its settings, or try another browser.");
    }
    // Every texture and shader is gone with it.
    canvas.addEventListener("webglcontextlost", () =>
        fail("The browser has taken the graphics card away from this game. Reload the page to play on."));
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
            runaway_poll_pads: pollPads,
            runaway_next_pad_change: () => padChanges.shift() ?? 0,
            runaway_rumble: rumble,
            runaway_log: (level, at, len) => console[LEVELS[level]](text(at, len)),
            runaway_started: (at, len) => start(text(at, len)),
            runaway_failed: (at, len) => fail(text(at, len)),
            runaway_random: () => crypto.getRandomValues(new Uint32Array(1))[0],
            __getrandom_custom: fillRandomly,
            __getrandom_v03_custom: fillRandomly,
            runaway_set_fullscreen: setFullscreen,
            runaway_has_left_fullscreen: () => {
                const hasLeft = hasLeftFullscreen;
                hasLeftFullscreen = false;
                return hasLeft;
            },
            runaway_new_key_layout: () => {
                const status = give(isLayoutNew ? layout.join("") : null);
                isLayoutNew = false;
                return status;
            },
            runaway_parameter: (at, len) => give(new URLSearchParams(location.search).get(text(at, len))),
            runaway_offer: (at, len, bytesAt, count, appends) =>
                offer(text(at, len), new Uint8Array(wasm_memory.buffer, bytesAt >>> 0, count).slice(), appends),
            runaway_download: (at, len) => download(text(at, len)),
            runaway_stored: (at, len) => withStorage((store) => store.getItem(text(at, len))),
            runaway_unstore: (at, len) => withStorage((store) => store.removeItem(text(at, len))),
            runaway_store: (at, len, textAt, textLen) =>
                withStorage((store) => store.setItem(text(at, len), text(textAt, textLen))),
        }),
        on_init: () => {
            wasm_exports.runaway_report_panics();
            takeOverTyping();
            // `load` calls `main` next, and drops what that returns.
            setTimeout(() => {
                if (state === "loading") fail("`main` ended before it called `Game::run`.");
            });
        },
    });
})();
