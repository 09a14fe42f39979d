// Plays a movie in a video element that is never shown, and hands its pictures to the game to draw.

import { describe } from "./dom.js";
import { manifest, read } from "./files.js";

export class Movie {
  /** Why it cannot be played. */
  error = "";

  #video = document.createElement("video");
  #context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  #taken = "";
  #paused = false;
  #closed = false;

  /**
   * @param {string | import("./files.js").Bytes} source A path in the manifest, or a whole file.
   * @param {boolean} loop
   */
  constructor(source, loop) {
    Object.assign(this.#video, { loop, playsInline: true, preload: "auto" });
    const file = typeof source === "string" ? manifest.files[source] : undefined;
    if (file) {
      // The element does not say whether the network or the format is at fault. With the whole file, it is the format.
      this.#video.onerror = () => read(file).then((bytes) => this.#playWhole(bytes), (error) => (this.error = describe(error)));
      this.#video.src = file.url;
    } else if (typeof source !== "string") {
      this.#playWhole(source);
    }
    this.#play();
  }

  get width() { return this.#video.videoWidth; }
  get height() { return this.#video.videoHeight; }
  get ended() { return this.#video.ended; }

  /** Returns the pixels, as RGBA, if they have changed since the last call. */
  picture() {
    const video = this.#video, context = this.#context;
    const frame = `${video.getVideoPlaybackQuality().totalVideoFrames || video.currentTime} ${video.seeking}`;
    if (!context || video.readyState < video.HAVE_CURRENT_DATA || this.width === 0 || frame === this.#taken) {
      return undefined;
    }
    this.#taken = frame;
    if (context.canvas.width !== this.width || context.canvas.height !== this.height) {
      Object.assign(context.canvas, { width: this.width, height: this.height });
    }
    context.drawImage(video, 0, 0);
    return context.getImageData(0, 0, this.width, this.height).data;
  }

  /** @param {number} seconds */
  seek(seconds) {
    const video = this.#video;
    if (video.readyState < video.HAVE_METADATA) {
      video.onloadedmetadata = () => this.seek(seconds);
      return;
    }
    video.currentTime = video.loop && video.duration ? seconds % video.duration : seconds;
    if (seconds < video.duration) {
      this.#play();
    }
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.#video.volume = volume;
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#paused = paused;
    if (paused) {
      this.#video.pause();
    } else if (!this.ended) {
      this.#play();
    }
  }

  close() {
    this.#closed = true;
    URL.revokeObjectURL(this.#video.src);
    this.#video.onerror = null;
    this.#video.removeAttribute("src");
    this.#video.load();
  }

  /** @param {import("./files.js").Bytes} bytes */
  #playWhole(bytes) {
    if (!this.#closed) {
      const reached = this.#video.currentTime;
      this.#video.onerror = () => (this.error = "this browser cannot decode it");
      this.#video.src = URL.createObjectURL(new Blob([bytes]));
      this.seek(reached);
    }
  }

  /** Plays without sound if the browser wants a gesture first. */
  #play() {
    const video = this.#video;
    if (this.#paused || this.#closed) {
      return;
    }
    video.play().catch((error) => {
      if (error.name === "NotAllowedError" && !video.muted) {
        video.muted = true;
        this.#play();
        for (const gesture of ["pointerup", "keyup"]) {
          addEventListener(gesture, () => (video.muted = false), { once: true, capture: true });
        }
      } else if (error.name === "NotAllowedError") {
        this.error = "this browser does not let it start";
      }
    });
  }
}
