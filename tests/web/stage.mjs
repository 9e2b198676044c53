// Builds and serves games with `runaway-web`, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

const servers = [];
process.on("exit", () => servers.forEach((server) => server.kill()));

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert(executablePath, "there is no `chromium` on PATH; install it, or set CHROMIUM to its path");
let browser;

/** Builds an example and serves it on loopback. */
export async function serve(example, ...forCargo) {
    const options = ["--example", example, "--locked", "--port", "0", ...forCargo];
    const server = spawn(process.env.RUNAWAY_WEB, options, { stdio: ["ignore", "pipe", "inherit"] });
    servers.push(server);
    let folder;
    for await (const line of createInterface(server.stdout)) {
        console.log(line);
        folder ??= line.match(/^Wrote (.*) \(/)?.[1];
        const url = line.match(/^Serving (\S+)/)?.[1];
        if (url) return { url, folder };
    }
    throw new Error(`\`${example}\` could not be built and served`);
}

/** Runs one of the runner's own tests on the desktop, with recordings in this folder. */
export async function runnerTest(name, folder) {
    const options = ["test", "--locked", "--example", "runner", "--", "--ignored", name];
    const env = { ...process.env, PATH: process.env.DESKTOP_PATH, RECORDINGS: folder };
    const { stdout } = await promisify(execFile)("cargo", options, { env }).catch((failure) => {
        assert.fail(failure.stdout + failure.stderr);
    });
    assert.match(stdout, /ok\. 1 passed/);
}

export async function finish() {
    await browser?.close();
    servers.forEach((server) => server.kill());
}

/** Gives the first truthy result of `look`. */
export async function until(what, look) {
    for (const end = Date.now() + 60_000; Date.now() < end; await sleep(50)) {
        const found = await look();
        if (found) return found;
    }
    assert.fail(`never saw ${typeof what === "function" ? what() : what}`);
}

/** A tab with an empty profile. When the test ends, every error in its console must have been heard. */
export async function newTab(test, options = {}) {
    browser ??= await chromium.launch({
        executablePath,
        args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    });
    const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
    const unheard = [];
    page.on("console", (message) => unheard.push(`${message.type()}: ${message.text()}`));
    page.on("pageerror", (error) => unheard.push(`error: thrown ${error.message}`));
    test.after(async () => {
        await page.close();
        // The loader only warns of an import that it lacks.
        assert.deepEqual(unheard.filter((line) => /^error|function in gl\.js/.test(line)), []);
    });

    return {
        page,
        unheard,

        /** Waits for a line of the console that matches, and takes it. */
        async hear(pattern) {
            const what = () => `${pattern} in the console, which has:\n${unheard.join("\n")}`;
            const line = await until(what, () => unheard.find((line) => pattern.test(line)));
            return unheard.splice(unheard.indexOf(line), 1)[0];
        },

        frames: (count) => page.evaluate(async (count) => {
            while (count--) await new Promise(requestAnimationFrame);
        }, count),

        /** The share of the pixels of a part of the page, or all of it, that have this colour. */
        async share(color, clip) {
            const png = (await page.screenshot({ clip })).toString("base64");
            return page.evaluate(async ([png, color]) => {
                const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
                const image = await createImageBitmap(new Blob([bytes]));
                const paper = new OffscreenCanvas(image.width, image.height).getContext("2d");
                paper.drawImage(image, 0, 0);
                const pixels = new DataView(paper.getImageData(0, 0, image.width, image.height).data.buffer);
                let count = 0;
                for (let at = 0; at < pixels.byteLength; at += 4) count += pixels.getUint32(at) >>> 8 === color;
                return count / (image.width * image.height);
            }, [png, color]);
        },

        /** Keeps a screenshot, to be looked at. */
        keep: (name) => page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) }),
    };
}
