apiVersion: 1

providers:
  - name: Vitae Ledger
    type: file
    options:
      path: /etc/grafana/boards
