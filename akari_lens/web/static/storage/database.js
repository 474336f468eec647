// IndexedDB, as promises. Where it is blocked or full nothing throws: `storage` says so, and the page plays on.

const NAME = "akari-lens";
const VERSION = 2; // docs/storage.md gives the format. A new version must carry the old games over.
const STORES = /** @type {const} */ (["games", "sources", "files", "apps"]);
const PATIENCE = 4000; // milliseconds; some browsers never answer

/** @typedef {typeof STORES[number]} Store */

/** `events` gets "failed" when something cannot be kept, and "recovered" once everything has been kept after all. */
export const storage = { isFailing: false, events: new EventTarget() };

/** @type {IDBDatabase | null} */
let database = null;
/** The opening that is under way, of a database that the browser had closed. @type {Promise<unknown> | null} */
let reopening = null;
/** Writes that wait for the database to open. @type {(() => unknown)[]} */
const waiting = [];
/** The latest write of each record that the database has refused, as when full. @type {Map<string, () => unknown>} */
const refused = new Map();
let isBlocked = false;

export function connect() {
  return openInTime().catch(fail);
}

function openInTime() {
  const tooLate = new Promise((_resolve, reject) => setTimeout(reject, PATIENCE));
  return Promise.race([open(), tooLate]);
}

async function open() {
  try {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      const { result } = request;
      for (const store of STORES) if (!result.objectStoreNames.contains(store)) result.createObjectStore(store);
    };
    const opened = /** @type {IDBDatabase} */ (await outcome(request));
    opened.onversionchange = () => opened.close(); // so that a newer page in another tab can upgrade it
    database = opened;
  } catch (error) {
    isBlocked = !database;
    throw error;
  }
  for (const write of waiting.splice(0)) write();
  if (!refused.size) recover();
}

/**
 * A browser may close the database at any time, so work that fails is done once more, on a fresh connection.
 * @template T @param {IDBDatabase} first @param {(database: IDBDatabase) => Promise<T>} work
 */
async function persisting(first, work) {
  try {
    return await work(first);
  } catch (error) {
    if (isFull(error)) throw error;
  }
  if (database === first) reopening ??= openInTime().finally(stopReopening);
  await reopening;
  return work(database ?? first);
}

function stopReopening() {
  reopening = null;
}

/** @param {unknown} error */
const isFull = (error) => Object(error).name === "QuotaExceededError";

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
  return writing(store, key, (records) => records.put(value, key));
}

/** @param {Store} store @param {IDBValidKey} key */
export function remove(store, key) {
  return writing(store, key, (records) => records.delete(key));
}

/** Every record whose key is this name and a number. @param {Store} store @param {string} name */
export function removeNumbered(store, name) {
  return writing(store, name, (records) => records.delete(IDBKeyRange.bound([name, 0], [name, Infinity])));
}

/** @param {Store} store @param {(records: IDBObjectStore) => IDBRequest} ask */
async function reading(store, ask) {
  if (!database) return undefined;
  return persisting(database, (opened) => outcome(ask(opened.transaction(store).objectStore(store)))).catch(fail);
}

/** @param {Store} store @param {IDBValidKey} key @param {(records: IDBObjectStore) => unknown} change */
async function writing(store, key, change) {
  const record = `${store},${key},`;
  const again = () => writing(store, key, change);
  const later = () => isBlocked || waiting.push(again);
  if (!database) return void later();
  const before = database;
  supersede(record);
  try {
    await persisting(database, (opened) => written(opened.transaction(store, "readwrite"), store, change));
  } catch (error) {
    if (database === before && !isFull(error))
      later(); // it could not be opened again yet
    else refused.set(record, again);
    return fail();
  }
  supersede(record); // an earlier write may have been refused meanwhile
  // There is room again, perhaps for what was refused too.
  const [next = recover] = refused.values();
  next();
}

/** Forgets the refused writes of a record, and of those numbered under it. @param {string} record */
function supersede(record) {
  for (const other of refused.keys()) if (other.startsWith(record)) refused.delete(other);
}

/**
 * It is committed before this yields, so that closing the tab at once loses nothing.
 * @param {IDBTransaction} transaction @param {Store} store @param {(records: IDBObjectStore) => unknown} change
 */
function written(transaction, store, change) {
  change(transaction.objectStore(store));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {IDBRequest} request @returns {Promise<any>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function recover() {
  if (!storage.isFailing) return;
  storage.isFailing = false;
  storage.events.dispatchEvent(new Event("recovered"));
}

function fail() {
  if (storage.isFailing) return;
  storage.isFailing = true;
  storage.events.dispatchEvent(new Event("failed"));
}
