import { replayShare } from './conformance-suite';

replayShare(2);
