import { join } from 'node:path';
import { TestProject } from '../support';

const LIB = join(__dirname, '../../lib');

export const JINJA = '{{ 6 * 7 }} {% if true %}x{% endif %}';
export const JINJA_HEADER = "#jinja2:variable_start_string:'[%',variable_end_string:'%]'\n[% 6 * 7 %]";

/** Names and text that Ansible would misread if they were written as they are. */
export const AWKWARD_INVENTORY = `
zones:
  Zürich 1: {}
tags:
  gpu-a: {}
  gpu_a: {}
machines:
  web:
    all: { mac: 52:54:00:12:34:56, ip: 10.0.0.2, tags: [gpu-a], description: ${JSON.stringify(JINJA)} }
    no: { mac: 52:54:00:12:34:57, tags: [gpu_a], zone: Zürich 1, role: "{{ 6 * 7 }}" }
    '007': { mac: 52:54:00:12:34:58, description: ${JSON.stringify(JINJA_HEADER)} }
    web:
      mac: 52:54:00:12:34:59
      role: control-plane
      description: "2001-01-01"
      power: { type: ipmi, address: 10.0.9.9, user: bmc-admin, password: { variable: bmc_password } }
subnets:
  servers: { cidr: 10.0.0.0/24 }
`;

/** A project folder with these files. `close` it, or leave that to `closeProjects`. */
export function projectWith(files: Record<string, string>) {
  const project = new TestProject().write(files);
  open.push(project);
  return project;
}

const open: TestProject[] = [];

export const closeProjects = () => Promise.all(open.splice(0).map((project) => project.close()));

/** The files of a hand-written app. `body` sees `app`, `cdktf` and `maas`. */
export function appFiles(body: string) {
  const run = [process.execPath, '--require', require.resolve('tsx/cjs'), 'main.js'];
  return {
    'cdktf.json': JSON.stringify({ app: run.map((word) => JSON.stringify(word)).join(' ') }),
    'main.js': `
      const cdktf = require(${JSON.stringify(require.resolve('cdktf'))});
      const maas = require(${JSON.stringify(LIB)});
      const app = new cdktf.App();
      ${body}
      app.synth();`,
  };
}

export function clusterFile(fields: Record<string, unknown>) {
  const all = { environment: 'dev', region: 'eu-west', upgradeWave: 1, ...fields };
  return Object.entries(all)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join('');
}
