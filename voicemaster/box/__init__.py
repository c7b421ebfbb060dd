"""Running unattended: the systemd service, its watchdog, and the doctor."""
