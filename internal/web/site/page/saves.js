// The save folder, in IndexedDB.
//
// All of it is also held in memory, so that a page that is being closed, and can
// wait for nothing, still gets its last save written.

import { describe, notify } from "./dom.js";
import { manifest } from "./files.js";

/** @typedef {import("./files.js").Bytes} Bytes */

const table = "files";

/**
 * Opens the saves of a game. They go by its id, not its address, which some hosts change with each upload.
 * @param {string} id
 */
export async function openSaves(id) {
  const name = `novella ${id}`;
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  /** @type {(file: string, data?: Bytes) => unknown} */
  const hold = (file, data) => (data ? files.set(file, data) : files.delete(file));

  const otherTabs = new BroadcastChannel(name);
  otherTabs.onmessage = ({ data: [file, data] }) => hold(file, data);

  let database = manifest.trial ? undefined : await connect(name, files).catch(() => {
    notify("saves", "This browser does not let the game store anything, so saves last only while the page is open. The ⋯ menu can export them.");
    return undefined;
  });

  /** @type {(file: string, data?: Bytes) => Promise<void>} */
  async function store(file, data) {
    if (!database) {
      return;
    }
    try {
      await commit(database, file, data);
    } catch {
      database = await connect(name); // Safari drops the connection of a page that has been away.
      await commit(database, file, data);
    }
  }

  return {
    names: () => [...files.keys()],
    /** @param {string} file */
    read: (file) => files.get(file),
    /**
     * Writes a file, or with no data removes it. It returns nothing to wait for while the page is hidden.
     * @type {(file: string, data?: Bytes) => Promise<void> | undefined}
     */
    write(file, data) {
      const before = files.get(file);
      hold(file, data);
      const stored = store(file, data).then(() => otherTabs.postMessage([file, data]), (error) => {
        hold(file, before);
        throw error;
      });
      if (!document.hidden) {
        return stored;
      }
      stored.catch((error) => notify("saves", `The game could not be saved: ${describe(error)}`));
      return undefined;
    },
  };
}

/**
 * @param {string} name
 * @param {Map<string, Bytes>} [files] Receives all that is stored.
 */
async function connect(name, files) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(table);
  const database = await resultOf(opening);
  if (files) {
    const stored = database.transaction(table).objectStore(table);
    const [names, contents] = await Promise.all([resultOf(stored.getAllKeys()), resultOf(stored.getAll())]);
    names.forEach((file, i) => files.set(String(file), contents[i]));
  }
  return database;
}

/**
 * @param {IDBDatabase} database
 * @param {string} file
 * @param {Bytes} [data]
 */
function commit(database, file, data) {
  const transaction = database.transaction(table, "readwrite", { durability: "strict" });
  if (data) {
    transaction.objectStore(table).put(data, file);
  } else {
    transaction.objectStore(table).delete(file);
  }
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
