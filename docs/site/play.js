// Puts a button on each example's picture, which swaps it for the game. Nothing is fetched before
// that, and one game runs at a time.

let stopPlaying = () => {};

for (const example of document.querySelectorAll("[data-example]")) {
    const name = example.dataset.example;
    const button = document.createElement("button");
    button.textContent = `Play ${name}`;
    example.append(button);

    button.addEventListener("click", () => {
        stopPlaying();
        const frame = document.createElement("iframe");
        frame.src = `play/${name}/index.html`;
        frame.title = name;
        frame.allow = "autoplay; fullscreen";
        // Otherwise the arrow keys would turn the book's pages.
        frame.addEventListener("load", () => (frame.contentDocument?.querySelector("canvas") ?? frame).focus());
        example.append(frame);
        stopPlaying = () => frame.remove();
    });
}
