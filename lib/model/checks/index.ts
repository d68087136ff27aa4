import type { Entry } from '../entry';
import type { Estate } from '../estate';
import type { Problem } from '../problem';
import { checkDuplicates } from './duplicates';
import { checkLayouts } from './layouts';
import { checkLocally } from './local';
import { checkNetwork } from './network';
import { checkReferences } from './references';
import { collect } from './report';

/** The problems that one object has by itself. */
export function checkEntry(entry: Entry): Problem[] {
  return collect((report) => checkLocally(entry, report));
}

/** The problems between objects. */
export function checkRelations(estate: Estate): Problem[] {
  return collect((report) => {
    checkReferences(estate, report);
    checkDuplicates(estate, report);
    checkNetwork(estate, report);
    checkLayouts(estate, report);
  });
}

/** Every problem of an estate whose values have been read. */
export function checkEstate(estate: Estate): Problem[] {
  const local = collect((report) => estate.entries().forEach((entry) => checkLocally(entry, report)));
  return [...local, ...checkRelations(estate)];
}
