import { judgeShare } from './recordings-suite';

judgeShare(2);
