// A preview's tables, which last only as long as its page.

import { visit } from "./registry.js";

/** @type {Record<string, Map<any, any>>} */
const previewTables = {};

/** @param {Table} table */
function previewRows(table) {
  return previewTables[table] || (previewTables[table] = new Map());
}

visit.tables = {
  get: async (table, key) => previewRows(table).get(key),
  all: async (table) => Array.from(previewRows(table).values()),
  keys: async (table) => Array.from(previewRows(table).keys()),
  put: (table, key, value) => previewRows(table).set(key, value),
  remove: (table, key) => previewRows(table).delete(key),
};
