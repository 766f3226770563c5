apiVersion: 1

datasources:
  - name: Vitae Ledger
    uid: vitae
    type: grafana-postgresql-datasource
    url: postgres:5432
    user: vitae_reader
    isDefault: true
    jsonData:
      database: vitae
      sslmode: disable
      postgresVersion: 1500
    secureJsonData:
      password: $READER_PASSWORD
