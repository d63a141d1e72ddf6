// An importer waits for a module that awaits at its top level.
import settings from './lib/settings.js';

console.log(settings.theme);
