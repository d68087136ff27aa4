export { fleet, freshFrom, loadEstate, withJammy } from './estates';
export type { FormValues } from './form';
export type { Enlistment, Hardware, HardwareReport, RackRegistration } from './hardware';
export { startSimulator } from './server';
export type {
  Fault,
  Interceptor,
  LoggedRequest,
  Simulator,
  SimulatorOptions,
  SimulatorRequest,
} from './server';
export type { EstateFile, HardwareAction } from './types';
export { harmBetween, readExperience, type Experience } from './experience';
