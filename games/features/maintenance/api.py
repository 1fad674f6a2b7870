from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.races import maintenance
from games.races.api import described


class MaintenanceNoticeSerializer(serializers.Serializer[Any]):
    message = serializers.CharField(help_text="The operator's own words. It may be empty.")


class MaintenanceSerializer(serializers.Serializer[Any]):
    maintenance = MaintenanceNoticeSerializer(allow_null=True)


class MaintenanceView(APIView):
    @described(MaintenanceSerializer)
    def get(self, request: Request) -> Response:
        """The notice of maintenance, during which no race starts. At other times it is null."""
        return Response({"maintenance": maintenance.notice()})
