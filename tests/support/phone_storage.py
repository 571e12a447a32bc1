"""A phone's database, as data that a test can keep, and put on another phone."""

import json

_READING = """async () => {
    const rows = (name) => transact(async (tables) => {
        const [keys, values] = await Promise.all([tables.keys(name), tables.all(name)]);
        return keys.map((key, at) => [key, values[at]]);
    });
    const tables = { sounds: [], clips: [] };
    for (const name of ["state", "outbox", "items", "extra"]) tables[name] = await rows(name);
    // As JSON, since Playwright would turn what is undefined into null.
    const text = JSON.stringify({ name: boot.store, tables }, (_, value) => (value === Infinity ? "∞" : value));
    return text.replace(/"∞"/g, "Infinity");
}"""
_PLANTING = """([name, tables]) => new Promise((resolve) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => Object.entries(tables).forEach(([table, rows]) => {
        const store = request.result.createObjectStore(table);
        rows.forEach(([key, row]) => store.put(row, key));
    });
    request.onsuccess = () => resolve(request.result.close());
})"""


def database_of(page):
    """Its name and its tables, without their audio."""
    return json.loads(page.evaluate(_READING))


def plant(page, url, name, tables):
    page.goto(f"{url}/j/")
    page.evaluate(_PLANTING, [name, tables])
