// Talks to the server. Every failure becomes an Error whose message is a sentence for the user.

const MAX_UPLOAD = 50e6; // as in capacity.py; a browser would otherwise report a broken connection
const RETRIES_WHEN_BUSY = 3;

async function send(method, url, body, onProgress) {
  for (let retries = 0; ; retries++) {
    const reply = await sendOnce(method, url, body, onProgress);
    if (reply.status < 400) return reply;
    if (reply.status !== 503 || retries === RETRIES_WHEN_BUSY) {
      const { error } = await jsonOf(reply).catch(() => ({}));
      throw Object.assign(new Error(error?.message ?? "The server is busy; try again in a moment."), { code: error?.code });
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

// Not fetch, which cannot report an upload's progress.
function sendOnce(method, url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "blob";
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error("The server did not answer; check that akari serve is still running."));
    request.send(body);
  });
}

const jsonOf = async (reply) => JSON.parse(await reply.response.text());

export const askAbout = async (board) => jsonOf(await send("POST", "/api/board", JSON.stringify(board)));
export const sample = async () => (await send("GET", "/sample.jpg")).response;

export class Upload {
  #pages = new Map();

  // After a reload there is only the key, and no file.
  constructor(file, name, key) {
    this.file = file;
    this.key = key;
    this.name = name.slice(0, 200);
  }

  async read(onProgress) {
    if (this.file.size > MAX_UPLOAD) {
      throw new Error(`${this.name}: the file is over 50 MB; send a smaller copy, or use the command line.`);
    }
    const url = `/api/uploads?${new URLSearchParams({ name: this.name })}`;
    const result = await jsonOf(await send("POST", url, this.file, onProgress));
    this.key = result.upload;
    return result;
  }

  async page(number) {
    if (!this.#pages.has(number)) {
      const reply = await this.#send("GET", `pages/${number}`);
      const [width, height] = reply.getResponseHeader("Full-Size").split("x").map(Number);
      const image = Object.assign(new Image(), { src: URL.createObjectURL(reply.response) });
      await image.decode();
      this.#pages.set(number, { number, image, width, height });
    }
    return this.#pages.get(number);
  }

  async readGrid(page, corners, size) {
    const query = new URLSearchParams({ name: this.name, page, corners: corners.flat().map(Math.round), size });
    const { boards, warnings, error } = await jsonOf(await this.#send("POST", `grid?${query}`));
    if (error) throw new Error(error.message);
    return { found: boards[0], warnings };
  }

  async answer(boards) {
    const reply = await this.#send("POST", "answer", JSON.stringify({ boards }));
    return { blob: reply.response, suffix: reply.getResponseHeader("File-Suffix") };
  }

  close() {
    for (const { image } of this.#pages.values()) URL.revokeObjectURL(image.src);
  }

  // The server keeps only the latest few pictures, so ours may need sending again.
  async #send(method, route, body) {
    try {
      return await send(method, `/api/uploads/${this.key}/${route}`, body);
    } catch (error) {
      if (error.code !== "not-found" || !this.file) throw error;
      await this.read();
      return send(method, `/api/uploads/${this.key}/${route}`, body);
    }
  }
}
