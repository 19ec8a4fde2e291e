// PyScript opens IndexedDB on both threads, even when told to cache nothing, and waits for ever if
// storage is blocked. This page keeps nothing there, so it gets an empty one that always succeeds.
const succeeds = (result) => ({
  set onsuccess(callback) {
    queueMicrotask(() => callback({ target: { result } }));
  },
});
const store = { getAllKeys: () => succeeds([]), clear: succeeds };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };
Object.defineProperty(globalThis, "indexedDB", { value: { open: () => succeeds(database) } });
