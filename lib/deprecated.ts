// The internal model, which release 0.1 exported. These names keep working. They are declared apart from the
// model so that the mark reaches users' editors and api/, and not the library's own code.
import { loadInventory as load, type Inventory as LoadedInventory } from './inventory';
import type { Entry as ModelEntry } from './model/entry';
import { Estate as ModelEstate } from './model/estate';
import type { KindName } from './model/kind';

/** @deprecated This is the internal model. Refer to an object with its construct's `fromKey`. */
export type Entry<K extends KindName = KindName> = ModelEntry<K>;

/** @deprecated This is the internal model. Declare objects as constructs, or in an inventory. */
export type Estate = ModelEstate;
/** @deprecated This is the internal model. Declare objects as constructs, or in an inventory. */
export const Estate = ModelEstate;

/** @deprecated This is the internal model. `EstateStack` reads an inventory, and `maastf check` checks one. */
export type Inventory = LoadedInventory;

/** @deprecated It returns the internal model. `EstateStack` reads an inventory, and `maastf check` checks one. */
export function loadInventory(projectDir: string): Inventory {
  return load(projectDir);
}
