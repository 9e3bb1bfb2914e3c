// For a page that is sure to read: starts the worker while the page's own modules are still loading.
import { start } from "./client.js";

start();
