// A draft is kept twice: for this tab, so that two tabs are two editors, and for the browser, so that it outlives the tab.
const STORES = ["sessionStorage", "localStorage"];

const key = (settings, name) => `splitter.draft/${settings.bootstrapServer}/${name ?? ""}`;

/** Calls `use` with each store. A store that is full or forbidden gives `null`. */
function eachStore(use) {
  return STORES.map((store) => {
    try {
      return use(window[store]);
    } catch {
      return null;
    }
  });
}

export const storedDraft = (settings, name) =>
  eachStore((store) => JSON.parse(store.getItem(key(settings, name)))).find(Boolean);

/** False where a reload would lose the draft. */
export const storeDraft = (settings, name, work) =>
  eachStore((store) => store.setItem(key(settings, name), JSON.stringify(work))).some((result) => result !== null);

export const forgetDraft = (settings, name) => eachStore((store) => store.removeItem(key(settings, name)));
