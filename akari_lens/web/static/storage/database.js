// IndexedDB, as promises. Where it is blocked or full nothing throws: `storage` says so, and the page plays on.

const NAME = "akari-lens";
const VERSION = 1; // docs/web.md gives the format. A new version must carry the old games over.
const STORES = /** @type {const} */ (["games", "sources", "files"]);
const PATIENCE = 4000; // milliseconds; some browsers never answer

/** @typedef {typeof STORES[number]} Store */

/** `events` gets "failed" the first time that something cannot be kept, and "late" if it opens after all. */
export const storage = { isFailing: false, events: new EventTarget() };

/** @type {IDBDatabase | null} */
let database = null;
/** Writes that wait for a database that is slow to open. @type {(() => unknown)[] | null} */
let waiting = [];

export function connect() {
  const tooLate = new Promise((_resolve, reject) => setTimeout(reject, PATIENCE));
  return Promise.race([open(), tooLate]).catch(fail);
}

async function open() {
  try {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    const opened = /** @type {IDBDatabase} */ (await outcome(request));
    opened.onversionchange = () => opened.close(); // so that a newer page in another tab can upgrade it
    database = opened;
    if (!storage.isFailing) return;
    storage.isFailing = false;
    for (const write of waiting ?? []) write();
    storage.events.dispatchEvent(new Event("late"));
  } finally {
    waiting = null;
  }
}

/** @param {Store} store @returns {Promise<any[]>} */
export async function all(store) {
  return (await reading(store, (records) => records.getAll())) ?? [];
}

/** @param {Store} store @param {IDBValidKey} key */
export function get(store, key) {
  return reading(store, (records) => records.get(key));
}

/** @param {Store} store @param {IDBValidKey} key @param {object} value */
export function put(store, key, value) {
  return writing(store, (records) => records.put(value, key));
}

/** @param {Store} store @param {IDBValidKey} key */
export function remove(store, key) {
  return writing(store, (records) => records.delete(key));
}

/** Every record whose key is this name and a number. @param {Store} store @param {string} name */
export function removeNumbered(store, name) {
  return writing(store, (records) => records.delete(IDBKeyRange.bound([name, 0], [name, Infinity])));
}

/** @param {Store} store @param {(records: IDBObjectStore) => IDBRequest} ask */
async function reading(store, ask) {
  try {
    return database ? await outcome(ask(database.transaction(store).objectStore(store))) : undefined;
  } catch {
    fail();
  }
}

/** It is committed before this yields, so that closing the tab at once loses nothing. @param {Store} store @param {(records: IDBObjectStore) => unknown} change */
async function writing(store, change) {
  if (!database) return void waiting?.push(() => writing(store, change));
  try {
    const transaction = database.transaction(store, "readwrite");
    change(transaction.objectStore(store));
    transaction.commit();
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  } catch {
    fail();
  }
}

/** @param {IDBRequest} request @returns {Promise<any>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function fail() {
  if (storage.isFailing) return;
  storage.isFailing = true;
  storage.events.dispatchEvent(new Event("failed"));
}
