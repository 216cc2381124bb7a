# sluice token --role view --ttl 31536000 > /etc/prometheus/sluice-token
scrape_configs:
  - job_name: sluice
    scrape_interval: 5s
    authorization:
      credentials_file: sluice-token
    static_configs:
      - targets: ["127.0.0.1:8080"]
