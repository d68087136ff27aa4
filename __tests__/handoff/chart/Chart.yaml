apiVersion: v2
name: argo-cd-double
description: Stands in for Argo CD's chart. It brings the Application kind and shows the values that it got.
version: 0.1.0
