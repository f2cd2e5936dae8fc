// What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page.
const unsaved = {};

export function recall(name) {
  try {
    return unsaved[name] ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, text) {
  try {
    localStorage.setItem(name, text);
    delete unsaved[name];
  } catch {
    unsaved[name] = text;
  }
}

export const forgets = (name) => name in unsaved;
