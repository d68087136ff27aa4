export { startConsul } from './consul';
export { startGitLab, type GitLab } from './gitlab';
export { startKubernetes, type Kubernetes } from './kubernetes';
export { startPostgres } from './postgres';
export { startSeaweedFs } from './seaweedfs';
export type { StateServer } from './service';
