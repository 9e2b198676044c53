// What games do in a browser. `run` starts this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { finish, newTab, runnerTest, serve, until } from "./stage.mjs";

const games = {
    bunnies: await serve("bunnies"),
    probe: await serve("web_probe"),
    // Only Runaway's own crates are built again for this feature.
    runner: await serve("runner", "--features", "debug-tools"),
};
after(finish);

const wasmOf = (game) => readFileSync(join(game.folder, "game.wasm"));

test("every game imports only from `env`, which is all that the loader has", () => {
    for (const game of Object.values(games)) {
        const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasmOf(game)));
        assert.deepEqual(new Set(imports.map((item) => item.module)), new Set(["env"]));
    }
});

// bunnies

const MEADOW = 0x27405c;

async function openBunnies(t) {
    const tab = await newTab(t);
    await tab.page.goto(games.bunnies.url);
    await until("the meadow", async () => (await tab.share(MEADOW)) > 0.9);
    return tab;
}

test("bunnies is under 1.5 MB of wasm", () => {
    const size = wasmOf(games.bunnies).length;
    assert(size < 1_500_000, `it is ${size} bytes`);
});

test("a release that does not ask for recordings carries none of their code", () => {
    const carries = (game) => ["RUNAWAY_RECORD", "Runaway replay"].map((text) => wasmOf(game).includes(text));
    assert.deepEqual([games.bunnies, games.runner].map(carries), [[false, false], [true, true]]);
});

test("only a game that can name an atlas carries the atlas loader", () => {
    const loadersError = "this is not the JSON of Aseprite or TexturePacker";
    assert(!wasmOf(games.bunnies).includes(loadersError));
    // Its level files could name one.
    assert(wasmOf(games.probe).includes(loadersError));
});

test("only a game that can name a map carries the readers of maps", () => {
    const readersError = "a map's name must end in";
    assert(!wasmOf(games.bunnies).includes(readersError));
    assert(wasmOf(games.probe).includes(readersError));
});

test("holding the mouse adds bunnies", async (t) => {
    const tab = await openBunnies(t);
    const ground = { x: 0, y: 400, width: 800, height: 200 };
    assert.equal(await tab.share(MEADOW, ground), 1);
    await tab.page.mouse.move(400, 200);
    await tab.page.mouse.down();
    // One frame's 20 bunnies of 32×40 could cover 16% at most.
    await until("a crowd", async () => (await tab.share(MEADOW, ground)) < 0.7);
    await tab.keep("bunnies");
});

// tests/web/probe.rs

/** A second of a square wave at half of full scale. */
function tone() {
    const wav = Buffer.alloc(44 + 96000);
    wav.write("RIFF....WAVEfmt ");
    wav.write("data", 36);
    const fields = { 4: wav.length - 8, 16: 16, 20: 0x10001, 24: 48000, 28: 96000, 32: 0x100002, 40: 96000 };
    for (const [at, value] of Object.entries(fields)) wav.writeUInt32LE(value, Number(at));
    for (let i = 0; i < 48000; i++) wav.writeInt16LE(i & 64 ? 16384 : -16384, 44 + 2 * i);
    return wav;
}

const BUNNY = readFileSync("assets/bunny.png");
const FILES = {
    "level #1.ron": "(entities: [(Transform: (), Shape: ()), (Transform: (), Shape: ())])",
    "sheet": "été.png",
    "été.png": BUNNY,
    "ping": "pong",
    "pong": "ping",
    "tone.wav": tone(),
    "cave.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="40">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="Ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`,
    "tiles.tsx": `<tileset name="tiles" tilewidth="32" tileheight="40" tilecount="1" columns="1">
        <image source="tiles.png" width="32" height="40"/></tileset>`,
    "tiles.png": BUNNY,
};

/** A file in `files` may be a promise, and one that is not there goes to the real server. */
async function visitProbe(tab, files = {}) {
    await tab.page.route("**/assets/probe/*", async (route) => {
        const name = decodeURIComponent(route.request().url().split("/").pop());
        const body = await { ...FILES, ...files }[name];
        await (body ? route.fulfill({ body }) : route.continue());
    });
    await tab.page.goto(games.probe.url);
}

async function openProbe(t, { files, before, ...options } = {}) {
    const tab = await newTab(t, options);
    if (before) await tab.page.addInitScript(before);
    await visitProbe(tab, files);
    await tab.hear(/^info: ready/);
    return tab;
}

function lateImage() {
    let send;
    return [new Promise((resolve) => (send = () => resolve(BUNNY))), send];
}

async function ask(tab, key, pattern) {
    await tab.page.keyboard.press(key);
    return tab.hear(pattern);
}

async function storedAfterReload(tab) {
    await tab.hear(/stored/);
    await tab.page.reload();
    return tab.hear(/stored/);
}

test("the loading scene draws on until every file, and what that needs, has arrived", async (t) => {
    const [tab, [image, send]] = [await newTab(t), lateImage()];
    await visitProbe(tab, { "été.png": image });
    await until("the bar", async () => (await tab.share(0xffffff)) > 0.008);
    await tab.frames(10);
    assert(!tab.unheard.some((line) => line.includes("loaded")));
    send();
    assert.equal(await tab.hear(/loaded/), "info: loaded Some(UVec2(32, 40)) [true, true] 2");
    assert.equal(await tab.hear(/mapped/), "info: mapped Some(2) true");
});

const MIDDLE = { x: 390, y: 290, width: 20, height: 20 };

test("an image draws nothing until it has arrived", async (t) => {
    const [image, send] = lateImage();
    const tab = await openProbe(t, { files: { "late.png": image } });
    await ask(tab, "i", /spawned/);
    await tab.frames(5);
    assert.equal(await tab.share(0, MIDDLE), 1);
    send();
    await until("the image", async () => (await tab.share(0, MIDDLE)) < 0.5);
});

test("a missing image is named in the console, and drawn as a placeholder", async (t) => {
    const tab = await openProbe(t);
    await ask(tab, "i", /^error: cannot load `probe\/late.png`.*404.*assets\/probe\/late.png/);
    await tab.hear(/^error: Failed to load resource/);
    await until("the placeholder", async () => (await tab.share(0, MIDDLE)) < 0.9);
});

test("what is stored survives a reload", async (t) => {
    const tab = await openProbe(t);
    await ask(tab, "w", /wrote Ok/);
    assert.equal(await storedAfterReload(tab), 'info: stored Ok(Some("été 🐇"))');
});

test("a value survives a reload, and the text that it replaced is backed up", async (t) => {
    const tab = await openProbe(t);
    await ask(tab, "w", /wrote Ok/);
    await ask(tab, "v", /value Err.*1:5.* Ok\(\(\)\) Ok\(Some\(\(7, "été"\)\)\) Ok\(Some\("été 🐇"\)\)/);
    assert.match(await storedAfterReload(tab), /\(7, \\"été\\"\)/);
});

test("only a game that stores values carries the code for them", () => {
    const carries = (game) => wasmOf(game).includes("there is no value in this text");
    // Not `runner`, whose inspector reads edited values with the same code.
    assert.deepEqual([games.probe, games.bunnies].map(carries), [true, false]);
});

test("what is removed stays away after a reload", async (t) => {
    const tab = await openProbe(t);
    await ask(tab, "w", /wrote Ok/);
    await ask(tab, "r", /removed Ok/);
    assert.equal(await storedAfterReload(tab), "info: stored Ok(None)");
});

test("a full store is an error, and keeps the old text", async (t) => {
    const tab = await openProbe(t);
    await ask(tab, "w", /wrote Ok/);
    await ask(tab, "f", /filled Err.*is full/);
    assert.match(await storedAfterReload(tab), /été/);
});

test("a forbidden store is an error", async (t) => {
    const before = () => Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("denied", "SecurityError"); },
    });
    const tab = await openProbe(t, { before });
    await tab.hear(/cannot read `bindings-pad`.*the default bindings are used/);
    await ask(tab, "w", /wrote Err.*forbids/);
});

test("the canvas follows its page, on a dense display too", async (t) => {
    const tab = await openProbe(t, { deviceScaleFactor: 2 });
    await tab.page.setViewportSize({ width: 600, height: 300 });
    await tab.frames(5);
    // The view is at half size, between bars 100 wide.
    await tab.page.mouse.click(150, 100);
    assert.equal(await tab.hear(/pressed/), "info: pressed [100, 200] in [1200, 600]");
});

test("a touch presses where it lands", async (t) => {
    const tab = await openProbe(t, { hasTouch: true });
    await tab.page.touchscreen.tap(120, 240);
    assert.equal(await tab.hear(/pressed/), "info: pressed [120, 240] in [800, 600]");
});

test("a sound reaches the page's output at its own level", async (t) => {
    const before = () => {
        const create = AudioContext.prototype.createScriptProcessor;
        window.peak = 0;
        AudioContext.prototype.createScriptProcessor = function (...options) {
            const node = create.apply(this, options);
            // After the plugin's own listener, which fills the buffer.
            queueMicrotask(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
                // The middle one, because the wave's edges may ring.
                const levels = outputBuffer.getChannelData(1).map(Math.abs).sort();
                window.peak = Math.max(window.peak, levels[levels.length / 2]);
            }));
            return node;
        };
    };
    const tab = await openProbe(t, { before });
    await tab.page.keyboard.press("s");
    await until("the tone", async () => Math.abs((await tab.page.evaluate("peak")) - 0.5) < 0.01);
});

test("each effect on the test card has the right pixels, after a save", async (t) => {
    const files = {};
    const tab = await openProbe(t, { files });
    await ask(tab, "c", /showing/);
    await tab.frames(3);
    files["screenshot.png"] = await tab.keep("card");
    assert.equal(await ask(tab, "j", /judged/), "info: judged []");
});

test("a panic's message reaches the console once, and the page", async (t) => {
    const tab = await openProbe(t);
    await ask(tab, "p", /^error: panicked at .*probe.rs.*\nasked to panic/);
    await tab.hear(/^error: thrown unreachable/);
    await tab.page.mouse.click(10, 10);
    await tab.page.keyboard.press("p");
    assert.match(await tab.page.innerText("#notice"), /asked to panic/);
});

test("a scene's error reaches the console", async (t) => {
    await ask(await openProbe(t), "e", /^error: .*asked to fail/);
});

test("a game with an id keeps its own keys, and still reads those under its title", async (t) => {
    const tab = await openProbe(t, { before: () => localStorage.setItem("Probe/note", "old") });
    await tab.hear(/stored Ok\(Some\("old"\)\)/);
    await ask(tab, "w", /wrote Ok/);
    const stored = await tab.page.evaluate(() => ({ ...localStorage }));
    assert.deepEqual(stored, { "Probe/note": "old", "org.example.probe/note": "été 🐇" });
    await ask(tab, "r", /removed Ok/);
    await tab.page.reload();
    await tab.hear(/stored Ok\(None\)/);
});

test("punctuation and the Super keys are each themselves", async (t) => {
    const tab = await openProbe(t);
    const keys = { Slash: "Slash", Quote: "Apostrophe", Backquote: "Backquote", MetaLeft: "LeftSuper", MetaRight: "RightSuper" };
    for (const [code, name] of Object.entries(keys)) {
        assert.match(await ask(tab, code, /^info: key /), new RegExp(`key ${name} `));
    }
    // On macOS no release comes for a key that is let go under Command.
    await tab.page.keyboard.down("Meta");
    await tab.page.keyboard.down("k");
    await tab.page.keyboard.up("Meta");
    await tab.hear(/key K /);
});

test("a key has the label that the browser tells, or else that of its last press", async (t) => {
    const before = () => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"]]));
    const tab = await openProbe(t, { before });
    const send = (type, code, key, shiftKey) => tab.page.dispatchEvent("#glcanvas", type, { code, key, shiftKey });
    for (const [code, key, shiftKey] of [["KeyQ", "?", true], ["KeyZ", "w", false]]) {
        for (const type of ["keydown", "keyup"]) await send(type, code, key, shiftKey);
    }
    await tab.hear(/key Q Some\('A'\)/);
    await tab.hear(/key Z Some\('W'\)/);
});

const isFullscreen = (tab) => tab.page.evaluate(() => document.fullscreenElement !== null);

test("one key goes back to the full screen after the player has left it", async (t) => {
    const tab = await openProbe(t);
    for (let round = 0; round < 2; round++) {
        assert.equal(await ask(tab, "1", /toggling/), "info: toggling from false");
        await until("the full screen", () => isFullscreen(tab));
        await tab.frames(3);
        await tab.page.evaluate(() => document.exitFullscreen());
        await tab.frames(3);
    }
});

test("a full screen that the browser refuses comes with the next click", async (t) => {
    // Playwright's own calls count as the player's, so the refusal is scripted.
    const before = () => {
        const request = Element.prototype.requestFullscreen;
        Element.prototype.requestFullscreen = function () {
            if (window.event) return request.call(this);
            console.info("refused");
            return Promise.reject(new TypeError("not in answer to the player"));
        };
    };
    const tab = await openProbe(t, { before });
    await ask(tab, "1", /refused/);
    await tab.page.mouse.click(10, 10);
    await until("the full screen", () => isFullscreen(tab));
});

async function expectNotice(tab, pattern) {
    await tab.hear(new RegExp(`^error: .*${pattern.source}`));
    assert.match(await tab.page.innerText("#notice"), pattern);
}

test("a wasm that is missing or damaged is named on the page", async (t) => {
    const tab = await newTab(t);
    await tab.page.route("**/game.wasm", (route) => route.fulfill({ body: "<html>" }));
    await tab.page.goto(games.bunnies.url);
    await expectNotice(tab, /Cannot load game.wasm: .*magic/);
    await tab.page.route("**/game.wasm", (route) => route.fulfill({ status: 404 }));
    await tab.page.reload();
    await expectNotice(tab, /Cannot load game.wasm: there is no such file/);
    await tab.hear(/^error: Failed to load resource/);
});

test("a browser without WebGL is told so", async (t) => {
    const tab = await newTab(t);
    await tab.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await tab.page.goto(games.bunnies.url);
    await expectNotice(tab, /needs WebGL/);
});

test("a lost WebGL context asks for a reload", async (t) => {
    const tab = await openProbe(t);
    await tab.page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext());
    await expectNotice(tab, /Reload the page/);
});

test("a picture is drawn in its place by a GPU whose textures are too small", async (t) => {
    const before = () => {
        const { getParameter, texImage2D } = WebGLRenderingContext.prototype;
        window.widest = 0;
        WebGLRenderingContext.prototype.getParameter = function (name) {
            return name === this.MAX_TEXTURE_SIZE ? 1024 : getParameter.call(this, name);
        };
        WebGLRenderingContext.prototype.texImage2D = function (...values) {
            window.widest = Math.max(window.widest, values[3]);
            texImage2D.apply(this, values);
        };
    };
    const tab = await openProbe(t, { before, files: { "late.png": BUNNY } });
    await ask(tab, "i", /^warning: .*at most 1024 pixels a side/);
    await until("the image", async () => (await tab.share(0, MIDDLE)) < 0.5);
    await tab.keep("small-textures");
    assert.equal(await tab.page.evaluate("widest"), 1024);
});

test("the page gives getrandom its bytes, however many", async (t) => {
    const tab = await openProbe(t);
    const kinds = await tab.page.evaluate(() => ["__getrandom_custom", "__getrandom_v03_custom"].map((name) => {
        const at = wasm_exports.allocate_vec_u8(100_000);
        const status = importObject.env[name](at, 100_000);
        return [status, new Set(new Uint8Array(wasm_memory.buffer, at + 80_000, 20_000)).size];
    }));
    assert.deepEqual(kinds, [[0, 256], [0, 256]]);
});

/** Runs in the page. `plug` gives a pad that a test can change, and `rumbles` lists what was asked of it. */
function scriptPads() {
    window.pads = [null, null, null, null];
    window.rumbles = [];
    navigator.getGamepads = () => pads;
    window.plug = (index, mapping = "standard") => (pads[index] = {
        index,
        mapping,
        id: `Pad ${index}`,
        connected: true,
        axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
        vibrationActuator: { playEffect: async (kind, effect) => rumbles.push([index, kind, effect]) },
    });
}

const controlsLines = (tab) => tab.unheard.filter((line) => line.includes("controls"));

test("each button of a gamepad has its place in the standard mapping", async (t) => {
    const tab = await openProbe(t, { before: scriptPads });
    await tab.page.evaluate(() => void plug(0));
    const names = `South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger Select Start
        LeftStick RightStick Up Down Left Right Home`.split(/\s+/);
    for (const [place, name] of names.entries()) {
        await tab.page.evaluate((place) => (pads[0].buttons[place] = { pressed: true, value: 1 }), place);
        assert.equal(await tab.hear(/pad 0/), `info: pad 0 ${name}`);
    }
});

test("a gamepad fills the controls and rumbles, and unplugging it lets go", async (t) => {
    const tab = await openProbe(t, { before: scriptPads });
    await tab.hear(/controls false \[0, 0\] 0$/);
    await tab.page.evaluate(() => {
        plug(0);
        plug(2).axes[1] = -0.5;
        pads[2].buttons[0].pressed = true;
        pads[2].buttons[7].value = 0.25;
    });
    await tab.hear(/PadConnected\(PadId\(0\)\)/);
    await tab.hear(/pad 2 South/);
    await tab.hear(/controls true \[0, -0.5\] 0.25$/);
    const effect = { duration: 250, strongMagnitude: 1, weakMagnitude: 0.5 };
    assert.deepEqual(await tab.page.evaluate(() => rumbles), [[2, "dual-rumble", effect]]);

    await tab.frames(3);
    tab.unheard.length = 0;
    await tab.page.evaluate(() => (pads[2].axes[1] = -0.509));
    await tab.frames(3);
    assert.deepEqual(controlsLines(tab), [], "jitter changes nothing");

    await tab.page.evaluate(() => (pads[2] = null));
    await tab.hear(/PadDisconnected\(PadId\(2\)\)/);
    await tab.hear(/controls false \[0, 0\] 0$/);
});

test("a gamepad of an unknown layout, or a ban on gamepads, does not stop a game", async (t) => {
    const tab = await openProbe(t, { before: scriptPads });
    await tab.page.evaluate(() => (plug(0, "").axes[0] = -1));
    await tab.hear(/^warning: .*layout of the gamepad "Pad 0"/);
    await tab.page.evaluate(() => void plug(1));
    assert.match(await tab.hear(/PadConnected/), /PadId\(1\)/);
    await tab.page.evaluate(() => void (navigator.getGamepads = () => { throw new Error("banned"); }));
    await tab.hear(/PadDisconnected/);
    assert(!tab.unheard.some((line) => /layout|PadConnected/.test(line)));
});

test("a gamepad's new binding survives a reload", async (t) => {
    const tab = await openProbe(t, { before: scriptPads });
    await ask(tab, "b", /rebound/);
    await tab.page.reload();
    await tab.hear(/ready/);
    await tab.page.evaluate(() => (plug(0).buttons[3].pressed = true));
    await tab.hear(/controls true/);
});

test("two fingers hold the stick and a button at once", async (t) => {
    const tab = await openProbe(t, { hasTouch: true });
    const browser = await tab.page.context().newCDPSession(tab.page);
    const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [thumb, finger] = [{ id: 1, x: 126, y: 474 }, { id: 2, x: 713, y: 513 }];
    await touch("touchStart", thumb, finger);
    await touch("touchMove", { ...thumb, x: 400 }, finger);
    await tab.hear(/controls true \[(1|0\.99)/);
    await tab.keep("touch");
    tab.unheard.length = 0;
    await touch("touchEnd");
    await tab.hear(/controls false \[0, 0\]/);
});

async function openForm(t, options) {
    const tab = await openProbe(t, options);
    await ask(tab, "m", /asking/);
    await tab.frames(3);
    return tab;
}

test("a text field gets what the keyboard's layout types, and the clipboard", async (t) => {
    const tab = await openForm(t, { permissions: ["clipboard-read", "clipboard-write"] });
    await tap(tab, "a", "Space", "Shift+Slash");
    await tab.page.dispatchEvent("#glcanvas", "keydown", { code: "Quote", key: "ä" });
    await tap(tab, "Control+a", "Control+x");
    await until("the copy", async () => (await tab.page.evaluate("navigator.clipboard.readText()")) === "a ?ä");
    await tab.page.evaluate("navigator.clipboard.writeText('été')");
    await tap(tab, "Control+v", "Control+v", "Tab", "Space");
    assert.equal(await tab.hear(/sent/), "info: sent étéété");
});

test("the keys of a menu neither scroll the page nor leave the canvas", async (t) => {
    const tab = await openForm(t);
    await tab.page.addStyleTag({ content: "body { height: 9000px; overflow: auto; }" });
    await tap(tab, "Tab", "Tab", "Shift+Tab", "ArrowDown", "PageDown", "End", "Space");
    await tab.hear(/sent/);
    assert.deepEqual(await tab.page.evaluate("[scrollY, document.activeElement.id]"), [0, "glcanvas"]);
});

test("the mouse and a finger each click a button once", async (t) => {
    const tab = await openForm(t, { hasTouch: true });
    await tab.page.mouse.click(150, 95);
    await tab.hear(/sent/);
    await tab.page.touchscreen.tap(150, 95);
    await tab.hear(/sent/);
    await tab.frames(5);
    assert(!tab.unheard.some((line) => line.includes("sent")));
});

// runner

async function tap(tab, ...keys) {
    for (const key of keys) {
        await tab.page.keyboard.press(key);
        await tab.frames(3);
    }
}

/** The loading scene is a bar on one colour, so its picture packs far smaller than the title's. */
async function awaitTitle(tab) {
    await until("the title", async () => (await tab.page.screenshot()).length > 15_000);
}

/** Saves from the pause menu, and gives the seed of the run, which each new game draws afresh. */
async function saveRun(tab) {
    await tab.page.evaluate(() => localStorage.clear());
    await tap(tab, "Escape");
    await tab.keep("runner-paused");
    await tap(tab, "ArrowDown", "Enter");
    const save = await until("a save", () => tab.page.evaluate(() => Object.values(localStorage)[0]));
    return save.match(/Run: \(seed: (\d+)/)[1];
}

test("the runner goes on from its save after a reload", async (t) => {
    const tab = await newTab(t, { viewport: { width: 960, height: 540 } });
    await tab.page.goto(games.runner.url);
    await awaitTitle(tab);
    await tab.keep("runner-title");
    await tap(tab, "Enter", "Space");
    await tab.frames(20);
    await tab.keep("runner-playing");
    const seed = await saveRun(tab);
    await tab.page.reload();
    await awaitTitle(tab);
    await tab.keep("runner-continue");
    await tap(tab, "Enter");
    assert.equal(await saveRun(tab), seed);
});

test("a recording of the runner replays on the desktop", async (t) => {
    const tab = await newTab(t, { viewport: { width: 640, height: 400 } });
    await tab.page.goto(`${games.runner.url}?RUNAWAY_RECORD=played.replay`);
    await awaitTitle(tab);
    await tap(tab, "Enter");
    for (let jump = 0; jump < 6; jump++) {
        await tab.page.keyboard.press("Space", { delay: 200 });
        await tab.frames(15);
    }
    await tab.keep("runner-recording");
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("text=Save played.replay")]);
    await download.saveAs(join(games.runner.folder, download.suggestedFilename()));
    await tab.page.goto("about:blank");
    await runnerTest("a_players_recording_replays", games.runner.folder);
});

test("a recording of the runner from the desktop replays here, and stores nothing", async (t) => {
    await runnerTest("a_run_is_recorded", games.runner.folder);
    const tab = await newTab(t, { viewport: { width: 480, height: 400 } });
    await tab.page.goto(`${games.runner.url}?RUNAWAY_REPLAY=desktop.replay`);
    await tab.hear(/ended after 300 frames, all as recorded/);
    await tab.frames(3);
    await tab.keep("runner-replayed");
    // The end of a replay has paused the game, so this saves.
    await tap(tab, "ArrowDown", "Enter");
    await tab.keep("runner-replayed-and-saved");
    assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});
