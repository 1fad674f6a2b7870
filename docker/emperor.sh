#!/bin/sh
# For root on one small server: runs a command as emperor.service does, with its user and variables.
set -ae
. /etc/emperor.env
cd "$EMPEROR_DATA_DIR"
exec runuser -u emperor -- /opt/emperor/bin/emperor "$@"
