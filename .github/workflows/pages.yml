name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # All three browsers come from Debian, so a new runner image cannot take one away.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 40
    env:
      PERCEPTRON_LAB_CACHE: /var/cache/perceptron-lab
      PIP_NO_CACHE_DIR: "1" # PyTorch would take its several gigabytes twice
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: ${{ env.PERCEPTRON_LAB_CACHE }}
          key: runtime-${{ hashFiles('nn/site/**') }}
          restore-keys: runtime-
      # Firefox refuses to run as root in the runner's home, which another user owns.
      - run: HOME=/root bash .ci/run
      - run: python3 dev.py build _site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
