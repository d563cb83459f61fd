"use strict";

const prefixes = { n: 1e-9, "µ": 1e-6, m: 1e-3, k: 1e3, M: 1e6, G: 1e9 };
const words = { fastest: 0, "no difference": 1 };

/**
 * Returns a cell's figure in its base unit, or NaN if it has none.
 * @param {HTMLTableCellElement} cell
 * @returns {number}
 */
function figure(cell) {
  if (cell.dataset.key) return Number(cell.dataset.key) * prefixes.n;
  const match = /^~?([-+]?[\d.]+)(?: ([nµmkMG])[sBJW]\b)?/.exec(cell.textContent);
  if (!match) return words[cell.textContent] ?? NaN;
  return Number(match[1]) * (prefixes[match[2]] ?? 1);
}

/**
 * Sorts a table by a heading's column. Cells with no figure stay last.
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("th")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const rows = [...table.tBodies[0].rows].filter((row) => row.cells[heading.cellIndex]);
  rows.sort((rowA, rowB) => {
    const a = rowA.cells[heading.cellIndex], b = rowB.cells[heading.cellIndex];
    if (!heading.classList.contains("figure")) {
      return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    }
    const x = figure(a), y = figure(b);
    if (isNaN(x) && isNaN(y)) return 0;
    if (isNaN(x)) return 1;
    if (isNaN(y)) return -1;
    return sign * (x - y);
  });
  table.tBodies[0].append(...rows);
}

for (const heading of document.querySelectorAll("th")) heading.addEventListener("click", () => sortBy(heading));
