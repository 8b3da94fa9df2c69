//go:build detour

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

extern "C" {

// newCrowd returns a crowd on a square of open ground, which is one polygon.
void *newCrowd(int agents, int side, float radius) {
	unsigned short s = side, none = 0xffff, flags = 1;
	unsigned short corners[] = {0, 0, 0, 0, 0, s, s, 0, s, s, 0, 0}, polygon[] = {0, 1, 2, 3, none, none, none, none};
	unsigned char area = 0, *data;
	dtNavMeshCreateParams ground = {};
	ground.verts = corners, ground.vertCount = 4, ground.polys = polygon, ground.polyCount = 1, ground.nvp = 4;
	ground.polyFlags = &flags, ground.polyAreas = &area;
	ground.bmax[0] = ground.bmax[2] = side, ground.bmax[1] = 1, ground.cs = ground.ch = 1;
	ground.walkableHeight = 2, ground.walkableRadius = radius, ground.walkableClimb = 1;
	int size;
	dtNavMesh *mesh = dtAllocNavMesh();
	dtCrowd *crowd = dtAllocCrowd();
	bool ok = dtCreateNavMeshData(&ground, &data, &size) && dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)) && crowd->init(agents, radius, mesh);
	return ok ? crowd : nullptr;
}

void freeCrowd(void *c) {
	dtCrowd *crowd = static_cast<dtCrowd *>(c);
	dtNavMesh *mesh = const_cast<dtNavMesh *>(crowd->getNavMeshQuery()->getAttachedNavMesh());
	dtFreeCrowd(crowd);
	dtFreeNavMesh(mesh);
}

// addAgent adds one that only pushes: it has no flag for avoidance, separation or turns.
void addAgent(void *c, float radius, float speed, float x, float y, float toX, float toY) {
	dtCrowd *crowd = static_cast<dtCrowd *>(c);
	dtCrowdAgentParams body = {};
	body.radius = radius, body.height = 2, body.maxSpeed = speed, body.maxAcceleration = 1000 * speed;
	body.collisionQueryRange = 1.2f * 2 * radius;
	float from[] = {x, 0, y}, to[] = {toX, 0, toY};
	int agent = crowd->addAgent(from, &body);
	crowd->requestMoveTarget(agent, crowd->getAgent(agent)->corridor.getFirstPoly(), to);
}

void stepCrowd(void *c, float seconds) { static_cast<dtCrowd *>(c)->update(seconds, nullptr); }

float agentX(void *c, int agent) { return static_cast<dtCrowd *>(c)->getAgent(agent)->npos[0]; }
}
