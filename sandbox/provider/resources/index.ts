import type { DataSource, Resource } from '../engine/definition';
import * as accounts from './accounts';
import * as disks from './disks';
import * as dns from './dns';
import * as fabrics from './fabrics';
import * as grouping from './grouping';
import * as images from './images';
import * as interfaces from './interfaces';
import * as machines from './machines';
import * as nodes from './nodes';
import * as partTags from './part-tags';
import * as settings from './settings';
import * as subnets from './subnets';
import * as vmHosts from './vm-hosts';
import * as volumes from './volumes';

interface Topic {
  resources: Record<string, Resource>;
  dataSources?: Record<string, DataSource>;
}

const topics: Topic[] = [
  accounts,
  disks,
  dns,
  fabrics,
  grouping,
  images,
  interfaces,
  machines,
  nodes,
  partTags,
  settings,
  subnets,
  vmHosts,
  volumes,
];

export const resources: Record<string, Resource> = Object.assign(
  {},
  ...topics.map((topic) => topic.resources),
);
export const dataSources: Record<string, DataSource> = Object.assign(
  {},
  ...topics.map((topic) => topic.dataSources),
);
