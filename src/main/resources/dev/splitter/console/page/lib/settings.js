import { createContext, useContext } from "./preact.js";

/** What the server says about itself: its cluster, its limits and the operators of a row. */
export const Settings = createContext(null);

export const useSettings = () => useContext(Settings);
