export { editInventory, type InventoryEditor } from './editor';
export { INVENTORY_DIR } from './layout';
export { loadInventory, peekInventory, type Inventory, type Location, type PeekOptions } from './load';
export { loadRecorded, recordedLines, saveRecorded } from './recorded';
export { renderInventory } from './render';
export { saveInventory } from './save';
export { loadSecrets, saveSecrets, SECRETS_FILE } from './secrets';
