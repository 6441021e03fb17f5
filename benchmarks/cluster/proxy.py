"""nginx with deploy/nginx.conf and a self-signed certificate, on loopback."""

import os
import ssl
from pathlib import Path

import httpx

from localrun import LOOPBACK, PROJECT
from localrun.instance import Server


def start_proxy(airflow: Server, folder: Path, port: int) -> httpx.Client:
    """It ends with Airflow. Gives a client that trusts its certificate."""
    certificate = folder / "certificate.pem"
    folder.mkdir()
    request = (
        "openssl req -x509 -newkey rsa:2048 -noenc -keyout key.pem -out certificate.pem "
        f"-subj /CN=wordnet -addext subjectAltName=IP:{LOOPBACK}"
    )
    airflow.processes.run("openssl", request.split(), os.environ, folder)
    site = (PROJECT / "deploy/nginx.conf").read_text()
    site = site.replace("listen 443", f"listen {LOOPBACK}:{port}")
    site = site.replace("/etc/ssl/wordnet", str(folder))
    site = site.replace("http://127.0.0.1:8080", airflow.url)
    kinds = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )
    command = ["/usr/sbin/nginx", "-e", "stderr", "-c", str(folder / "nginx.conf")]
    airflow.processes.start("nginx", command, os.environ)
    airflow.wait_until((folder / "pid").exists, "nginx", 30)
    return httpx.Client(
        base_url=f"https://{LOOPBACK}:{port}",
        verify=ssl.create_default_context(cafile=certificate),
        trust_env=False,
        timeout=120,
    )
