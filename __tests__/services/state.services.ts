import {
  startConsul,
  startGitLab,
  startKubernetes,
  startPostgres,
  startSeaweedFs,
} from '../../sandbox/services';
import { testState } from './story';

describe('state in PostgreSQL', () => testState({ start: startPostgres }));
describe('state in Consul', () => testState({ start: startConsul }));
describe('state in S3, on SeaweedFS', () => testState({ start: startSeaweedFs, keepsLock: true }));
describe('state in Kubernetes', () => testState({ start: startKubernetes, keepsLock: true }));
describe('state in a double of GitLab', () => testState({ start: startGitLab, keepsLock: true }));
